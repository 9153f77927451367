// A result belongs to its line, and a record that is cut short can be mended.

import assert from "node:assert/strict";
import { test } from "node:test";
import { download, moves, paste, playAll, plies, press, settled, startServer, visit } from "./support.js";

const server = await startServer();
const TAGS = '[White "Ann"]\n[Black "Bo"]\n[Result "0-1"]\n[Termination "White resigned"]\n\n';
const RESIGNED = "Ann – Bo · 0-1 · White resigned";
const READ_ON = "Read the record on from this move";

const players = (page, text) => page.locator(".players").getByText(text, { exact: true }).waitFor();
const warnings = (page) => page.locator(".warnings").textContent();
const moveText = (pgn) => pgn.split("\n\n")[1].replaceAll(/\s+/g, " ").trim();

async function withRecord(t, text) {
  const page = await visit(t, `${server.url}/#/analyse`);
  await paste(page, TAGS + text);
  await players(page, RESIGNED);
  await settled(page);
  return page;
}

async function goTo(page, move) {
  await page.locator(".moves").getByRole("button", { name: move, exact: true }).click();
  await settled(page);
}

test("a side line that is made the game has no result, and the old game gets its own back", async (t) => {
  const page = await withRecord(t, "1. d2 d6 (1... f4) 2. b4 0-1");
  await goTo(page, "1… f4");
  await press(page, "Make it the game");
  await page.reload();
  await players(page, "Ann – Bo");
  assert.doesNotMatch(page.url(), /result|termination/);
  const pgn = await download(page);
  assert.match(pgn, /\[Result "\*"\]/);
  assert.doesNotMatch(pgn, /Termination/);
  assert.equal(moveText(pgn), "1. d2 f4 (1... d6 2. b4 {The game ended here: 0-1 (White resigned).}) *");

  await goTo(page, "1… d6");
  await press(page, "Make it the game");
  await players(page, RESIGNED);
  assert.equal(moveText(await download(page)), "1. d2 d6 (1... f4) 2. b4 0-1");
});

test("a game that is played on after a resignation no longer ends with it", async (t) => {
  const page = await withRecord(t, "1. d2 d6 0-1");
  await playAll(page, "f4");
  await press(page, "Make it the game");
  await players(page, "Ann – Bo");
  assert.equal(moveText(await download(page)), "1. d2 d6 {The game ended here: 0-1 (White resigned).} 2. f4 *");
});

test("a new main line that the rules end has their result", async (t) => {
  const game = "position=WW./.../.../.....W/.../.B./BB. w 0 0&moves=g4-g1&result=0-1&termination=White+resigned";
  const page = await visit(t, `${server.url}/#/analyse?${game}&ply=0`);
  await settled(page);
  await playAll(page, "g4-g7xa1");
  await press(page, "Make it the game");
  await players(page, "1-0 · Black is down to two men");
  const pgn = await download(page);
  assert.match(pgn, /\[Result "1-0"\]/);
  assert.doesNotMatch(pgn, /Termination "White resigned"/);
});

test("two typos are mended on the board, and the rest of the record is read on", async (t) => {
  const page = await withRecord(t, "1. d2 d6 2. d6 {not d6} f4 (2... g7)\n3. a9 a7 0-1");
  await page.reload();
  await settled(page);
  await playAll(page, "b4");
  await press(page, READ_ON);
  await page.locator(".warnings", { hasText: "a9" }).waitFor();
  await settled(page);
  await playAll(page, "a1");
  await press(page, READ_ON);
  await plies(page, 6);

  await players(page, RESIGNED);
  assert.equal(await warnings(page), "");
  const pgn = await download(page);
  assert.doesNotMatch(pgn, /Unread/);
  assert.equal(moveText(pgn), "1. d2 d6 2. b4 {not d6} 2... f4 (2... g7) 3. a1 a7 0-1");
});

test("a typo that was a legal move is mended where it stands, in a file's second game", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse`);
  await press(page, "Paste a record");
  const text = `\ufeff1. d2 d6 *\r\n\r\n${TAGS}1. d2 d6\r\n2. f4 b4\r\n3. d6 a7 0-1`;
  const file = { name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(text, "utf16le") };
  await page.getByLabel("Or open a file").setInputFiles(file);
  await page.getByRole("button", { name: "2. Ann" }).click();
  await goTo(page, "d2");
  await playAll(page, "d5");
  await press(page, READ_ON);
  await plies(page, 6);
  assert.deepEqual(await moves(page), ["d2", "d5", "f4", "b4", "d6", "a7"]);
});

test("a link with a typo is mended, and gives no result to its part", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse?men=6&moves=a5+a1+a5+c1&white=Ann&black=Bo&result=0-1`);
  await settled(page);
  assert.doesNotMatch(page.url(), /result/);
  await playAll(page, "c5");
  await press(page, READ_ON);
  await plies(page, 4);
  assert.deepEqual(await moves(page), ["a5", "a1", "c5", "c1"]);
  await players(page, "Ann – Bo · 0-1");
});

test("a game that is entered by hand from the cut is no longer cut short", async (t) => {
  const page = await withRecord(t, "1. d2 d6 2. d6 f4 0-1");
  await playAll(page, "b4 g7");
  await press(page, "Make it the game");
  await plies(page, 4);
  assert.equal(await warnings(page), "");
  const pgn = await download(page);
  assert.doesNotMatch(pgn, /Unread|Termination/);
  assert.equal(moveText(pgn), "1. d2 d6 {The record broke off here. It gave 0-1 (White resigned).} 2. b4 g7 *");
});

test("the text of a cut record can be edited, with its faulty line selected", async (t) => {
  const page = await withRecord(t, "1. d2 d6\n2. d6 f4\n3. a1 0-1");
  await press(page, "Edit the text");
  await page.keyboard.insertText("2. b4 f4");
  await press(page, "Open");
  await plies(page, 5);
  assert.deepEqual(await moves(page), ["d2", "d6", "b4", "f4", "a1"]);
});

test("Black's other move in a side line stays Black's, and a side line that is cut says so", async (t) => {
  const text = "1. a1 a7 2. b2 (2. d2 b4 (2... f4)) 2... d6 0-1";
  const page = await withRecord(t, text);
  const shown = await page.locator(".variation").first().textContent();
  assert.equal(shown.replaceAll(" ", ""), "(2.d2b4(2…f4))");
  assert.equal(moveText(await download(page)), text);

  await paste(page, "1. d2 d6 (1... f4 2. f4) 2. b4");
  await plies(page, 3);
  await page.reload();
  await page.locator(".warnings", { hasText: "the point f4 is taken" }).waitFor();
});
