// Games between friends with a slow or failing server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { seatTwo, sees, startProxy } from "./friend-support.js";
import { click, moves, plies, point, press, startServer, status, visit } from "./support.js";

const server = await startServer("--men", "6");
const label = (page, name) => point(page, name).getAttribute("aria-label");

test("a game is made once, after a failure and a double click on a slow server", async (t) => {
  const proxy = await startProxy(t, server);
  const host = await visit(t, `${proxy.url}/#/friend`);
  const full = proxy.refuse(/POST .*games$/, 500, "the disk is full");
  await press(host, "Make the game");
  await sees(host, "Making the game failed. The disk is full.");
  full.end();

  const slow = proxy.delay(/POST .*games$/);
  await host.getByRole("button", { name: "Make the game" }).dblclick();
  await sees(host, "Making the game…");
  await press(host, "Make the game");
  slow.end();
  await status(host, "Invite your friend");
  assert.equal(slow.count, 1);
});

test("a move that is slow or fails does not look made, and counts once when it is tried again", async (t) => {
  const proxy = await startProxy(t, server);
  const { host, guest } = await seatTwo(t, proxy.url);
  const slow = proxy.delay(/moves/);
  await click(host, "a5");
  await sees(host, "Sending a5…");
  assert.match(await label(host, "a5"), /not sent/);
  slow.end();
  await status(guest, "Your move");

  const failing = proxy.refuse(/moves/, 500, "the game cannot be saved");
  await click(guest, "c5");
  await sees(guest, "Sending c5 failed. The game cannot be saved.");
  assert.match(await label(guest, "c5"), /empty/);
  failing.end();
  await press(guest, "Try again");
  await plies(host, 2);

  proxy.loseReplies(/moves/);
  await click(host, "e5");
  await status(host, "Bo to move");
  await host.getByText("Sending e5").waitFor({ state: "hidden" });
  await plies(guest, 3);
  assert.deepEqual(await moves(guest), ["a5", "c5", "e5"]);
});

test("a resignation that fails says so, and can be tried again", async (t) => {
  const proxy = await startProxy(t, server);
  const { host, guest } = await seatTwo(t, proxy.url);
  const failing = proxy.refuse(/resign/, 502);
  guest.on("dialog", (dialog) => dialog.accept());
  await press(guest, "Resign");
  await sees(guest, "Resigning failed");
  failing.end();
  await press(guest, "Try again");
  await status(host, "Black resigned");
});

test("where games are switched off, the page gives the server's reason", async (t) => {
  const proxy = await startProxy(t, server);
  proxy.refuse(/api\/(games|seats)/, 503, "games between friends are off: the folder is read-only");
  const page = await visit(t, `${proxy.url}/#/friend`);
  await sees(page, "Games between friends are off: the folder is read-only.");
  assert.ok(await page.getByRole("button", { name: "Make the game" }).isHidden());
  await page.goto(`${proxy.url}/#/game?id=any`);
  await status(page, "Games between friends are off");
  assert.ok(await page.getByText("The connection is lost").isHidden());
});

test("an offer or a move that failed is not sent by itself when the connection is back", async (t) => {
  const proxy = await startProxy(t, server);
  const { host } = await seatTwo(t, proxy.url);
  const failing = proxy.refuse(/POST .*(draw|moves)$/, 502);
  await press(host, "Offer a draw");
  await sees(host, "Offering a draw failed");
  await click(host, "a5");
  await sees(host, "Sending a5 failed");

  await host.context().setOffline(true);
  await sees(host, "The connection is lost");
  await host.context().setOffline(false);
  await host.getByText("The connection is lost").waitFor({ state: "hidden" });
  assert.equal(failing.count, 2);
});
