// No game or study is lost when another takes its place.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  moves,
  newGame,
  openTab,
  paste,
  playAll,
  plies,
  position,
  press,
  settled,
  start,
  startServer,
  status,
  visit,
} from "./support.js";

const server = await startServer();

const listed = (page) => page.locator(".unfinished .resume");

async function withGame(t, list) {
  const page = await visit(t, server.url);
  await newGame(page, "Six men", "Two players");
  await playAll(page, list);
  return page;
}

async function resume(page, title) {
  await page.reload();
  await page.getByText("Unfinished games (").click();
  await listed(page).filter({ hasText: title }).click();
}

async function openKept(page, title) {
  const tab = await openTab(page, `${server.url}/#/analyse`);
  await settled(tab);
  await press(tab, "Kept games");
  await tab.getByRole("link", { name: title }).click();
  return tab;
}

test("Play from here keeps the game in progress, and each of the two can be resumed", async (t) => {
  const page = await withGame(t, "a5 c4 e1");
  await page.goto(`${server.url}/#/analyse?moves=d2+d6`);
  await settled(page);
  await page.getByRole("link", { name: "Play from here" }).click();
  await page.getByText("The game in progress is kept").waitFor();
  await page.getByRole("radio", { name: "Two players" }).check();
  await start(page);
  await playAll(page, "f4");

  await resume(page, "Two players · Six men, no flying · 3 plies");
  await plies(page, 3);
  assert.deepEqual(await moves(page), ["a5", "c4", "e1"]);
  assert.equal(await listed(page).count(), 1);
  await assertAccessible(page);

  await resume(page, "Nine men");
  await plies(page, 1);
  assert.equal(await position(page), ".../.B./.../....W./.../.W./... b 7 8");
});

test("New game keeps what another tab has played, until the player deletes it", async (t) => {
  const page = await withGame(t, "a5");
  const asleep = await openTab(page, server.url, { asleep: true });
  await plies(asleep, 1);
  await playAll(page, "c4");
  await newGame(asleep, "Nine men");
  await asleep.getByText("Unfinished games (1)").click();
  assert.match(await listed(asleep).textContent(), /Six men, no flying · 2 plies/);

  const remove = asleep.getByRole("button", { name: "Delete:" });
  asleep.once("dialog", (dialog) => dialog.dismiss());
  await remove.click();
  assert.equal(await listed(asleep).count(), 1);
  asleep.once("dialog", (dialog) => dialog.accept());
  await remove.click();
  assert.equal(await listed(asleep).count(), 0);
});

test("a game that is over, or in which only the computer has moved, is not listed as unfinished", async (t) => {
  const page = await visit(t, `${server.url}/#/play?position=WW./.../.../.....W/.../.B./BB. w 0 0`);
  await start(page);
  await playAll(page, "g4-g7xa1");
  await status(page, "You win");
  await newGame(page, "Black");
  await status(page, "Your move");
  await newGame(page, "White");
  assert.equal(await listed(page).count(), 0);
});

test("moves that were made by hand under Analyse outlast Clear, a link and a pasted record", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse`);
  await settled(page);
  await playAll(page, "d2 d6");
  await press(page, "Clear");
  await plies(page, 0);
  await settled(page);
  await playAll(page, "a1");
  await page.goto(`${server.url}/#/analyse?moves=g7+g1+g4`);
  await plies(page, 3);
  await playAll(page, "b2");
  await paste(page, "f4 b4");
  await plies(page, 2);

  for (const list of ["d2 d6", "a1", "g7 g1 g4 b2"]) {
    const tab = await openKept(page, `· ${list}`);
    await tab.locator(".moves .move", { hasText: list.slice(0, 2) }).waitFor();
    assert.deepEqual(await moves(tab), list.split(" "));
  }
});

test("a position that was set up outlasts Clear", async (t) => {
  const men = "WW./..W/W.../B.B/.BB w 0 0";
  const page = await visit(t, `${server.url}/#/analyse?men=6`);
  await settled(page);
  await press(page, "Set up");
  await page.getByLabel("As text").fill(men);
  await press(page, "Analyse");
  await page.locator(`[data-position="${men}"]`).waitFor();
  await press(page, "Clear");
  await page.locator(".near", { hasText: "6 in hand" }).waitFor();

  const tab = await openKept(page, men);
  await tab.locator(`[data-position="${men}"]`).waitFor();
});

test("where nothing can be stored, New game asks before it leaves the game in progress", async (t) => {
  const page = await visit(t, "about:blank");
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("switched off", "SecurityError");
    };
    Storage.prototype.setItem = refuse;
    IDBFactory.prototype.open = refuse;
  });
  await page.goto(server.url);
  await newGame(page, "Two players");
  await playAll(page, "d2");

  page.once("dialog", (dialog) => dialog.dismiss());
  await newGame(page, "Six men");
  assert.deepEqual(await moves(page), ["d2"]);
  page.once("dialog", (dialog) => dialog.accept());
  await newGame(page, "Six men");
  await plies(page, 0);
});

test("a finished game does not take the colour of one that another tab starts", async (t) => {
  const page = await visit(t, `${server.url}/#/play?position=WW./.../.../.....W/.../.B./BB. w 0 0`);
  await start(page);
  await playAll(page, "g4-g7xa1");
  await status(page, "You win");
  const tab = await openTab(page, server.url);
  await newGame(tab, "Two players");
  await status(page, "White to move");

  await page.goto(`${server.url}/#/games`);
  await page.locator(".played li").first().waitFor();
  assert.equal(await page.locator(".played li").count(), 1);
});
