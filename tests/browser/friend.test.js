import assert from "node:assert/strict";
import { test } from "node:test";
import { hostGame, seatTwo, sees, startProxy } from "./friend-support.js";
import {
  assertAccessible,
  click,
  download,
  moves,
  PHONE,
  plies,
  position,
  press,
  startServer,
  status,
  visit,
} from "./support.js";

const server = await startServer("--men", "6");
const NAME = "<img src=x> & Ann";

test("a whole game between two browsers survives a reload, a lost line and a killed server", async (t) => {
  const { host, guest, link } = await seatTwo(t, server.url, NAME);
  const watcher = await visit(t, link);
  await status(watcher, "You are watching");
  await click(watcher, "a5");
  assert.equal(await host.getByRole("button", { name: "Hint" }).count(), 0);

  const played = [];
  for (;;) {
    const { moves: ranked } = await server.post("analyze", { moves: played });
    if (!ranked.length) break;
    // The host plays the best moves, and the guest the worst.
    const player = played.length % 2 ? guest : host;
    const { move } = player === host ? ranked[0] : ranked.at(-1);
    await status(player, "Your move");
    if (played.length === 6) await guest.context().setOffline(true);
    await click(player, move);
    played.push(move);
    await plies(player, played.length);

    if (played.length === 3) await guest.reload();
    if (played.length === 5) {
      await server.kill();
      await host.getByText("The connection is lost").waitFor();
      await server.start();
    }
    if (played.length === 7) await guest.context().setOffline(false);
  }
  await Promise.all([status(host, "You win"), status(guest, "White wins"), status(watcher, "White wins")]);
  for (const page of [host, guest, watcher]) assert.deepEqual(await moves(page), played);
  assert.equal(await position(guest), await position(host));
  assert.equal(await watcher.locator(".near .name").textContent(), NAME);

  await press(guest, "Rematch");
  await press(host, "Accept");
  await status(guest, "Your move");
  await status(host, "You play Black");
  await watcher.goto(link);
  await watcher.getByRole("link", { name: "Review" }).click();
  await watcher.locator(".chart svg").waitFor();
});

test("behind a proxy under a path, players decline a draw and resign", async (t) => {
  const proxy = await startProxy(t, server, "/games/mill");
  const { host, guest, link } = await seatTwo(t, proxy.url, NAME);
  assert.match(link, /\/games\/mill\/#\/game\?id=/);
  await press(host, "Offer a draw");
  await guest.getByText(`${NAME} offers a draw`).waitFor();
  await assertAccessible(guest);
  await guest.getByRole("button", { name: "Decline" }).dblclick();
  await sees(host, "Bo declined the draw");
  await guest.waitForFunction(() => document.activeElement.matches(".lead, .lead :not([hidden] *)"));
  guest.on("dialog", (dialog) => dialog.accept());
  await press(guest, "Resign");
  await status(host, "Black resigned");
});

test("friends play Lasker morris with a handicap, and its review keeps their names and the resignation", async (t) => {
  const host = await visit(t, `${server.url}/#/friend`);
  await host.getByLabel("Your name").fill("Ann");
  await host.getByRole("radio", { name: "White", exact: true }).check();
  await host.getByText("More rules").click();
  await host.getByLabel("Known game").selectOption("Lasker morris");
  await host.getByLabel("Black's men").selectOption("8");
  await press(host, "Make the game");
  await status(host, "Invite your friend");
  const guest = await visit(t, host.url(), PHONE);
  await status(guest, "Ten men against eight, with flying, Lasker morris");
  await guest.getByLabel("Your name").fill("Bo");
  await press(guest, "Join the game");
  for (const [ply, move] of ["d2", "d6", "d2-d3", "d6-f6", "a1"].entries()) {
    const player = ply % 2 ? guest : host;
    await status(player, "Your move");
    await click(player, move);
    await plies(player, ply + 1);
  }
  assert.equal(await position(host), ".../..B/.../....../.W./.../W.. b 8 7");
  guest.on("dialog", (dialog) => dialog.accept());
  await press(guest, "Resign");

  await host.getByRole("link", { name: "Review" }).click();
  await host.waitForURL(/analyse/);
  await host.reload();
  await host.locator(".player", { hasText: "Bo" }).waitFor();
  const pgn = await download(host);
  for (const tag of ['White "Ann"', 'Black "Bo"', 'Result "1-0"', 'Termination "Black resigned"']) {
    assert.ok(pgn.includes(tag), pgn);
  }
  assert.match(pgn, /ten men against eight with flying \(Lasker morris\)/);
});

test("an invitation that only this computer can open says so", async (t) => {
  const { host } = await hostGame(t, server.url);
  assert.ok(await host.getByText("works only on this computer").isVisible());
  await assertAccessible(host);
});

test("a link to no game says so", async (t) => {
  const page = await visit(t, `${server.url}/#/game?id=nothing`);
  await status(page, "There is no such game");
  assert.ok(await page.locator(".table").isHidden());
});
