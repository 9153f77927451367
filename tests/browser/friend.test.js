import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { test } from "node:test";
import {
  assertAccessible,
  click,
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

async function seatTwo(t, url) {
  const host = await visit(t, `${url}/#/friend`);
  await host.getByLabel("Your name").fill(NAME);
  await host.getByRole("radio", { name: "White" }).check();
  await press(host, "Make the game");
  await status(host, "Invite your friend");
  assert.ok(await host.getByText("works only on this computer").isVisible());
  const link = await host.getByLabel("The link for your friend").inputValue();
  const guest = await visit(t, link, PHONE);
  await status(guest, `${NAME} offers you Black`);
  await press(guest, "Join the game");
  await status(host, "Your move");
  return { host, guest, link };
}

test("a whole game between two browsers survives a reload, a lost line and a killed server", async (t) => {
  const { host, guest, link } = await seatTwo(t, server.url);
  const watcher = await visit(t, link);
  await status(watcher, "You are watching");
  await click(watcher, "a5");
  assert.equal(await host.getByRole("button", { name: "Hint" }).count(), 0);

  const played = [];
  for (;;) {
    const { moves: ranked } = await server.post("analyze", { moves: played });
    if (!ranked.length) break;
    const [player, { move }] = played.length % 2 ? [guest, ranked.at(-1)] : [host, ranked[0]];
    await status(player, "Your move");
    if (played.length === 6) await guest.context().setOffline(true);
    await click(player, move);
    await plies(player, played.push(move));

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
  const proxy = createServer((incoming, outgoing) => {
    const path = /^\/games\/mill(\/.*)/.exec(incoming.url)?.[1];
    if (!path) return outgoing.writeHead(404).end();
    const forwarded = request(server.url + path, { method: incoming.method, headers: incoming.headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(forwarded).on("error", () => outgoing.destroy());
    outgoing.on("close", () => forwarded.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());

  const { host, guest, link } = await seatTwo(t, `http://127.0.0.1:${proxy.address().port}/games/mill`);
  assert.match(link, /\/games\/mill\/#\/game\?id=/);
  await press(host, "Offer a draw");
  await guest.getByText(`${NAME} offers a draw`).waitFor();
  await assertAccessible(guest);
  await press(guest, "Decline");
  guest.on("dialog", (dialog) => dialog.accept());
  await press(guest, "Resign");
  await status(host, "Black resigned");
});

test("a link to no game says so", async (t) => {
  const page = await visit(t, `${server.url}/#/game?id=nothing`);
  await status(page, "There is no such game");
  assert.ok(await page.locator(".table").isHidden());
});
