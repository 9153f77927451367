// The players' time, and the sounds of a game.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  click,
  DESK,
  download,
  PHONE,
  playAll,
  plies,
  press,
  start,
  startServer,
  status,
  visit,
} from "./support.js";

const server = await startServer("--men", "6");

const face = (page, side) => page.getByRole("timer", { name: `${side}'s time` });
async function seconds(page, side) {
  const [minutes, rest] = (await face(page, side).textContent()).split(":").map(Number);
  return 60 * minutes + rest;
}

/** A game against the computer in which White's time has begun to run, in a browser whose time the test can move. */
async function timedGame(t) {
  const page = await visit(t, "about:blank", PHONE);
  await page.clock.install();
  await page.goto(server.url);
  await press(page, "New game");
  await page.locator("[name=time]").selectOption("600+5");
  await start(page);
  await click(page, "a1");
  await plies(page, 2);
  await status(page, "Your move");
  return page;
}

test("against the computer, the time outlasts a reload, and rests while another screen is open", async (t) => {
  const page = await timedGame(t);
  await assertAccessible(page);
  await page.clock.fastForward("03:00");
  await page.reload();
  await status(page, "Your move");
  await page.getByRole("link", { name: "Learn" }).click();
  await page.locator(".lesson").first().waitFor();
  await page.clock.fastForward("20:00");
  await page.goBack();
  await status(page, "Your move");
  const left = await seconds(page, "White");
  assert.ok(left > 300 && left <= 420, left);
});

test("a loss on time ends the game for good, and is in its record", async (t) => {
  const page = await timedGame(t);
  await page.clock.fastForward("11:00");
  await status(page, "ran out of time");
  await page.reload();
  await status(page, "ran out of time");
  assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled());
  assert.match(await download(page), /\[Result "0-1"\]/);
  await page.goto(`${server.url}/#/games`);
  assert.equal(await page.locator(".played li").count(), 1);
});

test("friends see the server's time, through a restart, and the end on time", async (t) => {
  const { id, token } = await server.post("games", { colour: "white", time: { seconds: 6 } });
  const guest = await visit(t, `${server.url}/#/game?id=${id}`, PHONE);
  await status(guest, "0.1 min");
  await press(guest, "Join the game");
  await guest.locator(".playing").waitFor();
  const move = { method: "POST", headers: { "Seat-Token": token }, body: JSON.stringify({ ply: 1, move: "a1" }) };
  await fetch(`${server.url}/api/games/${id}/moves`, move);
  await status(guest, "Your move");
  await click(guest, "a5");
  await guest.locator(".time.running").waitFor();
  await server.kill();
  await server.start();
  await status(guest, "ran out of time");
  assert.deepEqual([await seconds(guest, "White"), await seconds(guest, "Black")], [0, 6]);
});

test("a host chooses the time", async (t) => {
  const host = await visit(t, `${server.url}/#/friend`);
  await host.locator("[name=time]").selectOption("300+3");
  await press(host, "Make the game");
  await status(host, "Invite your friend");
  assert.equal(await seconds(host, "Black"), 300);
});

/** Runs in the page. */
function countTones() {
  window.tones = 0;
  OscillatorNode.prototype.start = () => window.tones++;
  OscillatorNode.prototype.stop = () => {};
}

test("a move sounds until sounds are switched off, and they stay off", async (t) => {
  const page = await visit(t, "about:blank", DESK);
  await page.addInitScript(countTones);
  await page.goto(server.url);
  const tones = () => page.evaluate(() => window.tones);
  await press(page, "New game");
  await page.getByRole("radio", { name: "Two players" }).check();
  await start(page);
  await playAll(page, "a1 a5");
  await plies(page, 2);
  assert.equal(await tones(), 2);
  await page.getByLabel("Sounds").uncheck();
  await page.reload();
  await plies(page, 2);
  await playAll(page, "c1");
  await plies(page, 3);
  assert.equal(await tones(), 0);
});
