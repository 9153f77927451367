import assert from "node:assert/strict";
import { test } from "node:test";
import {
  click,
  download,
  moves,
  newGame,
  PHONE,
  plies,
  point,
  position,
  press,
  startServer,
  status,
  visit,
} from "./support.js";

const server = await startServer();

test("a whole game against the computer, with a reload, ends with its reason", async (t) => {
  const page = await visit(t, server.url);
  await newGame(page, "Six men", "Black", "Master");
  let count = 1;
  for (;;) {
    await page.waitForFunction((count) => document.querySelectorAll(".over, .moves .move").length >= count, count);
    const game = await server.post("analyze", { men: 6, moves: await moves(page) });
    if (game.ending) break;
    if (count === 5) await page.reload();
    await status(page, "Your move");
    await click(page, game.moves.at(-1).move);
    count += 2;
  }
  await status(page, /White wins\s*Black (is down to two men|has no legal move)/);

  assert.match(await download(page), /\[White "Computer \(master\)"\][^]* 1-0\n$/);
  await page.getByRole("link", { name: "Review the game" }).click();
  await page.getByRole("button", { name: /Black turns a draw into a loss/ }).waitFor();
});

test("without tables the levels still play, and hints say that they are not exact", async (t) => {
  const page = await visit(t, server.url, PHONE);
  await press(page, "New game");
  await page.getByRole("radio", { name: "Best available" }).check();
  await page.getByText("Hard, until there are tables").waitFor();
  assert.equal(await page.getByRole("radio", { name: "Master" }).count(), 0);
  await press(page, "Cancel");
  await newGame(page, "Twelve men", "Best available");
  await page.locator(".near", { hasText: "12 in hand" }).waitFor();
  await page.locator(".far", { hasText: "Computer (hard)" }).waitFor();
  await point(page, "d2").tap();
  await plies(page, 2);
  assert.match(await page.locator(".missing code").textContent(), /^merels solve --men 12/);
  assert.match(await download(page), /\[Black "Computer \(hard\)"\]/);
  await press(page, "Hint");
  await status(page, /Try [a-g][1-7]\. Not exact/);
  await press(page, "Undo");
  await plies(page, 0);
});

test("two players play to a capture by keyboard alone", async (t) => {
  const page = await visit(t, server.url);
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await status(page, "Your move");
  while (!(await page.locator("[data-do=new]:focus").count())) await keys("Tab");
  await keys("Enter", "Tab", "Tab", "Tab", "ArrowRight", "ArrowRight", "Enter");
  await status(page, "White to move");

  const turns = [["Enter"], ["a", "1"], ["ArrowUp", "ArrowUp", "ArrowRight", "Space"], ["d", "1"]];
  for (const [index, turn] of turns.entries()) {
    await keys(...turn);
    await plies(page, index + 1);
  }
  await keys("g", "7");
  await status(page, "A mill! Take a black man.");
  assert.equal(await page.getByRole("button", { name: "can be taken" }).count(), 2);
  await keys("Escape");
  await status(page, "Place a man");
  await keys("Enter", "a", "1");
  await plies(page, 5);
  assert.deepEqual(await moves(page), ["a7", "a1", "d7", "d1", "g7xa1"]);
  assert.match(await page.locator(".near").textContent(), /1 taken6 in hand/);
});

test("a man is dragged into a mill, which lights up and cannot take from another", async (t) => {
  const start = "WW./.../.../.....W/..W/.B./BBB w 0 0";
  const page = await visit(t, `${server.url}/#/play?position=${start}`);
  await page.getByRole("radio", { name: "Two players" }).check();
  await press(page, "Start");
  await status(page, "Slide a man");

  await point(page, "g4").dragTo(point(page, "a4"));
  assert.equal(await page.locator(".target").count(), 2);
  await page.getByLabel("Show where I can go").uncheck();
  assert.equal(await page.locator(".target").count(), 0);

  await point(page, "g4").dragTo(point(page, "g7"));
  assert.equal(await page.locator("path.mill").count(), 1);
  await click(page, "a1");
  await status(page, "safe in his mill");
  await click(page, "d2");
  await status(page, "Three men left");
  assert.equal(await position(page), "WWW/.../.../....../..W/.../BBB b 0 0");
});

test("a hint leaves the call to take a man in sight", async (t) => {
  const page = await visit(t, `${server.url}/#/play?position=WW./.../..../.../.BB w 4 4`);
  await press(page, "Start");
  await press(page, "Hint");
  await status(page, "Try ");
  await click(page, "e5");
  await status(page, /A mill! Take a black man\.\s*Try /);
});

test("a hint leaves the draw clock in sight", async (t) => {
  const page = await visit(t, `${server.url}/#/play?position=WBW/.WW/.BBW/W.B/.B. w 0 0 96`);
  await press(page, "Start");
  await press(page, "Hint");
  await status(page, /Try .*Drawn in 4 plies/);
});

test("Redo brings back the user's move with the computer's answer, until the game goes another way", async (t) => {
  const page = await visit(t, server.url);
  await newGame(page, "Six men", "Beginner");
  const placeMan = () => page.locator(".board .targets").first().click();
  for (const count of [2, 4]) {
    await placeMan();
    await plies(page, count);
  }
  const played = await moves(page);
  for (const count of [2, 0]) {
    await press(page, "Undo");
    await plies(page, count);
  }
  await page.reload();
  for (const count of [2, 4]) {
    await press(page, "Redo");
    await plies(page, count);
  }
  assert.deepEqual(await moves(page), played);

  await press(page, "Undo");
  await plies(page, 2);
  await page.locator(".board .targets").last().click();
  await plies(page, 4);
  assert.ok(await page.getByRole("button", { name: "Redo" }).isDisabled());
});
