// Small screens and keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { seatTwo } from "./friend-support.js";
import {
  click,
  hasFocus,
  isInSight,
  moves,
  newGame,
  paste,
  PHONE,
  playAll,
  plies,
  point,
  press,
  settled,
  startServer,
  status,
  visit,
} from "./support.js";

const server = await startServer();
const MISTAKES = "analyse?men=6&moves=b3+b2+c2+d2+d3+d4+c4+b4+a3+e1+c5+e5+a3-a5&review=true";

test("on a phone that lies on its side, the board and the status are both in sight", async (t) => {
  const page = await visit(t, server.url, { ...PHONE, viewport: { width: 667, height: 375 } });
  await status(page, "Your move");
  for (const part of [".table", ".status"]) assert.ok(await isInSight(page.locator(part)), part);
  await page.goto(`${server.url}/#/${MISTAKES}`);
  await page.locator(".mistakes li > :first-child").first().tap();
  assert.ok(await isInSight(page.locator(".table .board")));
});

test("on a phone, tapping a mistake brings the board into sight", async (t) => {
  const page = await visit(t, `${server.url}/#/${MISTAKES}`, PHONE);
  await settled(page);
  const mistake = page.locator(".mistakes li > :first-child").last();
  await mistake.scrollIntoViewIfNeeded();
  assert.ok(!(await isInSight(page.locator(".table .board"))));
  await mistake.tap();
  assert.ok(await isInSight(page.locator(".table .board")));
});

test("no mistake is hidden inside its list", async (t) => {
  const page = await visit(t, `${server.url}/#/${MISTAKES}`);
  await page.locator(".mistakes li").nth(3).waitFor();
  assert.equal(await page.locator(".mistakes").evaluate((list) => list.scrollHeight - list.clientHeight), 0);
});

test("a point is typed on a French keyboard, with Shift or without", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse`);
  const type = (key, code) => point(page, "g1").dispatchEvent("keydown", { key, code, bubbles: true });
  await settled(page);
  await type("d", "KeyD");
  await type("Shift", "ShiftLeft");
  await type("2", "Digit2");
  await settled(page);
  await type("a", "KeyQ");
  await type("è", "Digit7");
  await plies(page, 2);
  assert.deepEqual(await moves(page), ["d2", "a7"]);
});

test("the focus follows the link to a review, which has the players' names", async (t) => {
  const page = await visit(t, `${server.url}/#/play?position=WW./.../.../.....W/.../.B./BB. w 0 0`);
  await press(page, "Start");
  await status(page, "Three men left");
  await click(page, "g4-g7xa1");
  await page.getByRole("link", { name: "Review the game" }).press("Enter");
  await page.getByText("You – Computer (easy) · 1-0").waitFor();
  assert.ok(await hasFocus(page));
});

test("Back returns to the same place in Learn", async (t) => {
  const page = await visit(t, `${server.url}/#/learn`);
  const link = page.locator(".lesson a").nth(3);
  await link.scrollIntoViewIfNeeded();
  const top = await page.evaluate(() => scrollY);
  assert.ok(top > 0);
  await link.click();
  await settled(page);
  await page.goBack();
  await page.waitForFunction((top) => scrollY === top, top);
});

test("after a move by mouse, the arrows go on from its point under Play and Friend", async (t) => {
  const page = await visit(t, server.url);
  await newGame(page, "Two players");
  await playAll(page, "d2");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await plies(page, 2);
  assert.deepEqual(await moves(page), ["d2", "f2"]);

  const { host } = await seatTwo(t, server.url);
  await playAll(host, "d2");
  await host.keyboard.press("ArrowRight");
  assert.equal(await host.locator(":focus").getAttribute("data-point"), "f2");
});

test("after a move by mouse, the arrows step through the game under Analyse", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse`);
  await settled(page);
  await playAll(page, "d2");
  await page.keyboard.press("ArrowLeft");
  await page.locator(".near", { hasText: "9 in hand" }).waitFor();
});

test("on a small phone, a pasted game's review is in sight with the board and the steps", async (t) => {
  const page = await visit(t, `${server.url}/#/analyse`, { ...PHONE, viewport: { width: 390, height: 720 } });
  await paste(page, `[Variant "Six Men's Morris"]\n\n1. a5 a1 2. c5 c1 3. e5xa1 *`);
  await page.locator(".screen:not(.waiting) .chart svg").waitFor();
  for (const part of [".table .board", ".steps", ".tally", ".chart", ".mistakes li:first-child b"]) {
    assert.ok(await isInSight(page.locator(part)), part);
  }
});
