import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  click,
  download,
  failure,
  isInSight,
  moves,
  paste,
  playAll,
  plies,
  position,
  press,
  start,
  startServer,
  status,
  visit,
} from "./support.js";

const server = await startServer("--men", "7v6", "--lasker", "--clock-limit", "20");
const plain = await startServer();
const VARIANT = "Seven men against six, with flying, Lasker morris, 20-ply rule";

const named = (page, rules) => page.locator(".rules").getByText(rules, { exact: true }).waitFor();

test("the server's variant is named, played and kept in a new game", async (t) => {
  const page = await visit(t, server.url);
  await named(page, VARIANT);
  await press(page, "New game");
  await page.getByRole("dialog").getByText(VARIANT).waitFor();
  await assertAccessible(page);
  await page.locator("[name=side][value=both]").check();
  await start(page);
  for (const [played, move] of ["d2", "d6", "d2-d3", "a1"].entries()) {
    await click(page, move);
    await plies(page, played + 1);
  }
  assert.deepEqual(await moves(page), ["d2", "d6", "d2-d3", "a1"]);
  assert.equal(await position(page), ".../.B./.../....../.W./.../B.. w 6 4");
});

test("a link keeps its own rules, whatever the server's options", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse?men=9&flying=true&moves=d2`);
  await named(page, "Nine men, with flying");

  const variant = await visit(t, `${server.url}/#/analyse`);
  await named(variant, VARIANT);
  await click(variant, "d2");
  await variant.waitForURL(/moves=d2/);
  const elsewhere = await visit(t, plain.url + "/" + new URL(variant.url()).hash);
  await named(elsewhere, VARIANT);
});

test("a link with ten men and no rules says which game it takes them for", async (t) => {
  const position = encodeURIComponent("WWW/WWW/WWW/W....B/BBB/BBB/BBB w 0 0");
  const page = await visit(t, `${plain.url}/#/analyse?position=${position}`);
  await page.locator(".warnings").getByText("Ten men a side fit several games").waitFor();
});

test("the lessons stay those of the usual games", async (t) => {
  const page = await visit(t, `${server.url}/#/learn`);
  const lessons = await (await fetch(`${server.url}/lessons.json`)).json();
  const captions = page.locator(".lessons .caption");
  await captions.nth(lessons.length - 1).waitFor();
  for (const caption of await captions.allTextContents()) assert.match(caption, /^\w+ men, (with|no) flying\. /);
});

async function openRules(page) {
  await press(page, "New game");
  await page.getByText("More rules").click();
}

test("Lasker morris is chosen by name, and played to its end by placing and sliding", async (t) => {
  const page = await visit(t, plain.url);
  await openRules(page);
  await page.getByLabel("Known game").selectOption("Lasker morris");
  await page.getByRole("radio", { name: "Two players" }).check();
  await assertAccessible(page);
  await start(page);
  await status(page, "Place a man on an empty point.");

  // With five men still in hand, White swings between two mills and takes each man that Black places.
  await playAll(page, "a7 a1 d7 d1 g7xd1 d1 b6 c3 f6 e4 d7-d6xd1");
  await page.reload();
  await named(page, "Ten men, with flying, Lasker morris");
  await playAll(page, "d1 d6-d7xd1 d1 d7-d6xd1 d1 d6-d7xd1 d1 d7-d6xd1 d1 d6-d7xd1 a1-a4 d7-d6xa4");
  await status(page, /White wins\s*Black is down to two men/);
});

test("a handicap is played against the computer, and keeps its rules in a record and under Analyse", async (t) => {
  const page = await visit(t, plain.url);
  await openRules(page);
  await page.getByRole("radio", { name: "Six men" }).check();
  await page.getByLabel("White's men").selectOption("3");
  await page.getByLabel("Black's men").selectOption("5");
  await page.getByRole("radio", { name: "Strong" }).check();
  await start(page);
  const rules = { men: 3, black_men: 5 };
  for (;;) {
    const played = await moves(page);
    const analysis = await plain.post("analyze", { ...rules, moves: played });
    if (analysis.ending) break;
    await click(page, analysis.moves.at(-1).move);
    const answered = (count) => document.querySelector(".over") || document.querySelectorAll(".move").length === count;
    await page.waitForFunction(answered, played.length + 2);
  }
  await status(page, "Black wins");

  const pgn = await download(page);
  const end = await position(page);
  await page.goto(`${plain.url}/#/analyse`);
  await status(page, "Value unknown");
  await paste(page, pgn);
  await named(page, "Three men against five, no flying");
  assert.equal(await position(page), end);
});

test("rules that make no game are refused, and the game in play stays", async (t) => {
  const page = await visit(t, plain.url);
  await status(page, "Your move");
  await click(page, "d2");
  await plies(page, 2);
  await openRules(page);
  await page.getByRole("radio", { name: "Six men" }).check();
  await page.getByLabel("White's men").selectOption("12");
  await Promise.all([page.waitForResponse("**/api/replay"), press(page, "Start")]);
  await failure(page, "18 men");
  assert.ok(await isInSight(page.locator("dialog .task")));
  await page.reload();
  await plies(page, 2);
});

test("Analyse sets up a known game, and reads bare moves under rules of the user's choice", async (t) => {
  const page = await visit(t, `${plain.url}/#/analyse`);
  await status(page, "Value unknown");
  await press(page, "Set up");
  const dialog = page.getByRole("dialog");
  await dialog.getByText("More rules").click();
  await page.locator(".setup [name=game]").selectOption("old-german");
  await press(page, "Analyse");
  await named(page, "Nine men, with flying, men in mills are never taken");

  await press(page, "Paste a record");
  await page.getByLabel("PGN, a PlayOK export").fill("d2 d6 d2-d3");
  await page.getByLabel("Choose the rules myself").check();
  await dialog.getByText("More rules").click();
  await page.locator(".paste [name=game]").selectOption("lasker");
  await press(page, "Open");
  await named(page, "Ten men, with flying, Lasker morris");
  assert.deepEqual(await moves(page), ["d2", "d6", "d2-d3"]);
});

test("after Lasker morris, New game shows it as the choice, and Nine men starts nine men", async (t) => {
  const page = await visit(t, plain.url);
  await openRules(page);
  await page.getByLabel("Known game").selectOption("Lasker morris");
  await start(page);
  await page.reload();
  await named(page, "Ten men, with flying, Lasker morris");

  await press(page, "New game");
  assert.equal(await page.getByRole("radio", { name: "Nine men" }).isChecked(), false);
  assert.ok(await page.getByRole("radio", { name: "Lasker morris" }).isChecked());
  await page.getByRole("radio", { name: "Nine men" }).check();
  await start(page);
  await named(page, "Nine men, with flying");
});

test("on a server of Lasker morris, Nine men is nine men, and the server's game can be chosen again", async (t) => {
  const page = await visit(t, `${server.url}/#/friend`);
  const variant = page.locator(".variant");
  await page.getByRole("radio", { name: "Nine men" }).check();
  assert.equal(await variant.textContent(), "Nine men, with flying, 20-ply rule.");
  await page.getByRole("radio", { name: "Other rules" }).check();
  assert.equal(await variant.textContent(), `${VARIANT}.`);
});
