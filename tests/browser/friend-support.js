// A proxy that misbehaves on request, and two players at a game.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { PHONE, press, status, visit } from "./support.js";

/** A proxy for `server` under `path`. Its `server` may be changed later. */
export async function startProxy(t, server, path = "") {
  const faults = new Set();
  const listener = createServer(async (incoming, outgoing) => {
    if (!incoming.url.startsWith(`${path}/`)) return outgoing.writeHead(404).end();
    const fault = [...faults].find(({ pattern }) => pattern.test(`${incoming.method} ${incoming.url}`));
    if (fault) fault.count++;
    await fault?.delay;
    if (fault?.status) return outgoing.writeHead(fault.status).end(JSON.stringify({ error: fault.error }));
    const { method, headers } = incoming;
    const forwarded = request(proxy.server.url + incoming.url.slice(path.length), { method, headers }, (reply) => {
      if (fault?.losesReply) outgoing.writeHead(502).end();
      else reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    });
    incoming.pipe(forwarded).on("error", () => outgoing.destroy());
    outgoing.on("close", () => forwarded.destroy());
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => listener.close().closeAllConnections());

  /** The fault holds for each request like `POST /api/games` that matches, until its `end`. */
  function addFault(pattern, kind, ended) {
    const end = () => {
      faults.delete(fault);
      ended?.();
    };
    const fault = { pattern, ...kind, count: 0, end };
    faults.add(fault);
    return fault;
  }

  const proxy = {
    server,
    url: `http://127.0.0.1:${listener.address().port}${path}`,
    refuse: (pattern, status, error = "it failed") => addFault(pattern, { status, error }),
    loseReplies: (pattern) => addFault(pattern, { losesReply: true }),
    delay(pattern) {
      let release;
      const delay = new Promise((resolve) => (release = resolve));
      return addFault(pattern, { delay }, release);
    },
    switchTo(other) {
      proxy.server = other;
      listener.closeAllConnections();
    },
  };
  return proxy;
}

export const sees = (page, text) => page.getByText(text).waitFor();

/** Makes a game in which `name` plays White. */
export async function hostGame(t, url, name = "Ann") {
  const host = await visit(t, `${url}/#/friend`);
  await host.getByLabel("Your name").fill(name);
  await host.getByRole("radio", { name: "White" }).check();
  await press(host, "Make the game");
  await status(host, "Invite your friend");
  return { host, link: await host.getByLabel("The link for your friend").inputValue() };
}

export async function seatTwo(t, url, name = "Ann") {
  const { host, link } = await hostGame(t, url, name);
  const guest = await visit(t, link, PHONE);
  await status(guest, `${name} offers you Black`);
  await guest.getByLabel("Your name").fill("Bo");
  await press(guest, "Join the game");
  await status(host, "Your move");
  return { host, guest, link };
}
