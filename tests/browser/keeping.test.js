// Work is kept across screens, reloads and tabs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { seatTwo } from "./friend-support.js";
import {
  click,
  download,
  moves,
  newGame,
  openTab,
  paste,
  playAll,
  plies,
  position,
  press,
  settled,
  startServer,
  status,
  visit,
} from "./support.js";

const server = await startServer();
const TAGS = '[Event "Club night"]\n[White "Ann"]\n[Black "Bo"]\n[Result "0-1"]\n';
const MOVES = "1. d2! {the crossing} 1... d6?! $14 (1... f4 {wide} 2. b4 (2. d6)) 2. f4 b4 0-1";

const go = (page, screen) => page.getByRole("navigation").getByRole("link", { name: screen }).click();
const moveText = async (page) => (await download(page)).split("\n\n")[1].replaceAll(/\s+/g, " ").trim();
const sideMove = (page, name) => page.locator(".variation").getByRole("button", { name, exact: true });

async function withRecord(t, record = `${TAGS}\n${MOVES}`) {
  const page = await visit(t, `${server.url}/#/analyse`);
  await settled(page);
  await paste(page, record);
  await page.locator(".players", { hasText: "Ann – Bo" }).waitFor();
  await settled(page);
  return page;
}

async function assertWhole(page, text = MOVES) {
  await page.locator(".players", { hasText: "Ann – Bo · 0-1" }).waitFor();
  assert.ok((await download(page)).startsWith(TAGS));
  assert.equal(await moveText(page), text);
}

test("a pasted record stays whole through a reload, another screen, Back and a new tab", async (t) => {
  const page = await withRecord(t);
  await assertWhole(page);
  assert.deepEqual(await moves(page), ["d2!", "d6?! $14", "f4", "b4"]);
  await page.reload();
  await assertWhole(page);
  await go(page, "Play");
  await page.reload();
  await go(page, "Analyse");
  await assertWhole(page);
  await assertWhole(await openTab(page, `${server.url}/#/analyse`));

  await press(page, "Clear");
  await plies(page, 0);
  await page.goBack();
  await assertWhole(page);
  await page.goForward();
  await page.locator(".screen:not(.waiting) .players:empty").waitFor({ state: "attached" });
  await settled(page);
  await press(page, "Paste a record");
  await page.getByText("Games that this browser has kept").click();
  await page.getByRole("link", { name: "Ann – Bo · 0-1 · 4 plies" }).click();
  await assertWhole(page);
});

test("a side line that is made the game keeps the record, and the old line", async (t) => {
  const page = await withRecord(t);
  await sideMove(page, "1… f4").click();
  await page.getByText("wide").waitFor();
  await press(page, "Make it the game");
  await page.reload();
  await page.getByText("Ann – Bo", { exact: true }).waitFor();
  assert.ok((await download(page)).startsWith(TAGS.replace("0-1", "*")));
  const oldLine = "(1... d6?! $14 2. f4 b4 {The game ended here: 0-1.})";
  assert.equal(await moveText(page), `1. d2! {the crossing} 1... f4 {wide} ${oldLine} 2. b4 (2. d6) *`);
});

test("side lines outlast steps past their fork, and go only when they are deleted", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse?moves=d2+d6+f4&ply=1`);
  await settled(page);
  await playAll(page, "b4 a1");
  await press(page, "Back");
  await settled(page);
  await playAll(page, "g7");
  await press(page, "First position");
  await settled(page);
  await playAll(page, "a7");
  await page.reload();
  await settled(page);
  assert.equal(await moveText(page), "1. d2 (1. a7) 1... d6 (1... b4 2. a1 (2. g7)) 2. f4 *");

  await sideMove(page, "2. g7").click();
  page.on("dialog", (dialog) => dialog.accept());
  await press(page, "Delete it");
  assert.equal(await moveText(page), "1. d2 (1. a7) 1... d6 (1... b4 2. a1) 2. f4 *");
});

test("moves after a resignation are a side line, in the download and when that is read again", async (t) => {
  const page = await withRecord(t, `${TAGS}\n1. d2 d6 0-1`);
  await playAll(page, "f4 b4");
  const text = "1. d2 d6 (1... d6 2. f4 b4) 0-1";
  await assertWhole(page, text);
  await assertWhole(await withRecord(t, await download(page)), text);
});

test("a best line from a set-up position is downloaded", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse?position=WWW/W.W/B.B./BBB/..B w 0 0`);
  await settled(page);
  const line = await page.locator(".best-line button").allTextContents();
  await page.locator(".best-line button").nth(2).click();
  assert.equal(await moveText(page), `1. ${line[0]} ${line[1]} 2. ${line[2]} *`);
});

test("a record that an error cut is not downloaded as whole", async (t) => {
  const page = await withRecord(t, `${TAGS}\n1. d2 d6 2. d6 f4 0-1`);
  await page.reload();
  await page.getByText(/unread from .*d6 is taken/).waitFor();
  const pgn = await download(page);
  assert.match(pgn, /\[Result "\*"\]/);
  assert.match(pgn, /d6 is taken/);
});

test("the review of a friend's game has the names and the resignation, in another browser too", async (t) => {
  const { host, guest } = await seatTwo(t, server.url, "Zoë");
  await playAll(host, "d2");
  guest.on("dialog", (dialog) => dialog.accept());
  await press(guest, "Resign");
  await host.getByRole("link", { name: "Review" }).click();
  await settled(host);
  for (const page of [host, await visit(t, host.url())]) {
    await page.getByText("Zoë – Bo · 1-0 · Black resigned").waitFor();
    assert.match(await download(page), /^\[White "Zoë"\]\n\[Black "Bo"\][^]*"Black resigned"[^]*1\. d2 1-0\n$/);
  }
});

test("two tabs add to one study", async (t) => {
  const page = await withRecord(t, `${TAGS}\n1. d2 d6 0-1`);
  const tab = await openTab(page, `${page.url()}&ply=0`, { asleep: true });
  await settled(tab);
  await press(page, "Back");
  await settled(page);
  await playAll(page, "f4");
  await playAll(tab, "a1");
  await sideMove(page, "1. a1").waitFor();
  await assertWhole(page, "1. d2 (1. a1) 1... d6 (1... f4) 0-1");
});

test("an older tab follows the game under Play, and its stale move overwrites nothing", async (t) => {
  const page = await visit(t, server.url);
  await newGame(page, "Two players");
  const awake = await openTab(page, server.url);
  const asleep = await openTab(page, server.url, { asleep: true });
  await status(asleep, "White to move");
  await playAll(page, "d2 d6 f4");
  await plies(awake, 3);

  await click(asleep, "a1");
  await asleep.getByText("The game has gone on in another tab").waitFor();
  await plies(asleep, 3);
  await playAll(asleep, "a1");
  await plies(page, 4);
  assert.deepEqual(await moves(page), ["d2", "d6", "f4", "a1"]);
});

test("what version 1.0 saved and linked still opens", async (t) => {
  const page = await visit(t, `${server.url}/#/learn`);
  const rules = '"men":6,"black_men":6,"board":6,"flying":true,"lasker":false,"from_mills":"last-resort"';
  for (const question of [`${rules},"full_board":"draw","clock_limit":100`, '"men":6,"flying":true']) {
    const match = `{"question":{${question},"moves":["a5","c4","e1"]},"side":"black","level":"strong"}`;
    await page.evaluate((match) => localStorage.setItem("merels.1.match", match), match);
    await page.evaluate(() => localStorage.setItem("merels.1.guides", "false"));
    await go(page, "Play");
    await status(page, "Your move");
    assert.deepEqual(await moves(page), ["a5", "c4", "e1"]);
    assert.equal(await page.locator(".rules").textContent(), "Six men, with flying");
    assert.equal(await page.locator(".far .name").textContent(), "Computer (strong)");
    assert.equal(await page.getByLabel("Show where I can go").isChecked(), false);
    await click(page, "a1");
    await plies(page, 5);
    await go(page, "Learn");
    await page.locator(".learn").waitFor();
  }

  await page.goto(`${server.url}/#/analyse?men=9&flying=true&moves=d2+d6+f4&side=b4+a1&fork=1&ply=2`);
  await settled(page);
  assert.equal(await position(page), ".../.../.../.B..../.../.W./... w 8 8");
  assert.equal(await moveText(page), "1. d2 d6 (1... b4 2. a1) 2. f4 *");
});

test("where storage is full, the page says so and keeps the record while it is open", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse`);
  await settled(page);
  await page.evaluate(() => {
    Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await paste(page, `${TAGS}\n${MOVES}`);
  await page.getByText("your latest work is not saved").waitFor();
  await go(page, "Learn");
  await go(page, "Analyse");
  await assertWhole(page);
});
