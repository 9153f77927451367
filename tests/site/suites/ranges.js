// The site on a host that sends ranges.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { click, plies, press, startServer, status, visit } from "../../browser/support.js";
import { scratch } from "../support.js";
import { TABLE, ask, goOffline, isExact, isKept, keepButton, openEnding, siteHost, tablesSent } from "./fixture.js";

const CROWDED = "men=6&position=WBW/BWW/.BWB/..B/BW.+w+0+0";

/** Runs in the page: turns round the bytes of every kept record, and says how many there are. */
async function damagePieces() {
  const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await resultOf(indexedDB.open(`merels tables ${location.pathname}`));
  const store = database.transaction("pieces", "readwrite").objectStore("pieces");
  const keys = await resultOf(store.getAllKeys());
  for (const key of keys) {
    const record = await resultOf(store.get(key));
    await resultOf(store.put({ ...record, bytes: record.bytes.reverse() }, key));
  }
  return keys.length;
}

describe("the site on ranges", { concurrency: 2 }, () => {
  for (const hasRanges of [true, false]) {
    test(`along a game its answers are the server's, ${hasRanges ? "with" : "without"} ranges`, async (t) => {
      const server = await startServer();
      const host = Object.assign(await siteHost(t), { hasRanges });
      const page = await visit(t, host.url);
      const agreed = async (route, body) => {
        const answer = await ask(page, route, body);
        assert.deepEqual(answer, await server.post(route, body), `${route} ${JSON.stringify(body)}`);
        return answer;
      };
      const game = { men: 6, moves: [] };
      for (let ply = 0; ply < 16; ply += 1) {
        const { moves } = await agreed("analyze", game);
        if (!moves.length) break;
        await agreed("why", { ...game, move: moves.at(-1).move });
        game.moves.push((await agreed("move", { ...game, level: ply % 2 ? "master" : "strong", seed: 1 })).move);
      }
      assert.ok((await agreed("review", game)).plies.length > 12);
    });
  }

  test("it fetches parts of files, keeps them for a visit without a connection, and can remove them", async (t) => {
    const host = await siteHost(t);
    const page = await visit(t, `${host.url}#/analyse?${CROWDED}`);
    await isExact(page);
    const shown = await page.locator(".status").textContent();
    const sent = tablesSent(host);
    const whole = [...new Set(sent.map(({ path }) => path))].map((path) => statSync(join(scratch, "site", path)).size);
    const sum = (sizes) => sizes.reduce((total, size) => total + size);
    assert.ok(sum(sent.map(({ size }) => size)) < sum(whole));

    await isKept(page);
    await goOffline(page, host);
    await isExact(page);
    assert.equal(await page.locator(".status").textContent(), shown);
    await press(page, "Offline");
    await page.getByText(/MB of pieces that your games needed/).waitFor();
    await press(page, "Remove the tables");
    await page.getByText("The tables are removed.").waitFor();
    await page.reload();
    await page.getByText("You are offline, and the tables for this are not on this device.").waitFor();
  });

  test("pieces that have been damaged on the device are fetched again", async (t) => {
    const host = await siteHost(t);
    const page = await openEnding(t, host);
    await isExact(page);
    assert.ok((await page.evaluate(damagePieces)) > 0);
    host.sent = [];
    await page.reload();
    await status(page, "Black wins in 25 plies");
    assert.ok(tablesSent(host).length > 0);
  });

  test("a file that is damaged on the host, or of another release, or a page, is named and never read", async (t) => {
    const html = (response) => response.writeHead(200, { "content-type": "text/html" }).end("<!doctype html>");
    const otherLength = (response) => response.writeHead(206, { "content-range": "bytes 0-0/999" }).end("x");
    for (const tamper of [
      (bytes) => void bytes.fill(0x55, bytes.length >> 1),
      (_, response) => otherLength(response),
      (_, response) => html(response),
    ]) {
      const host = await siteHost(t);
      host.tamper = (path, bytes, response) => path === TABLE && tamper(bytes, response);
      const page = await openEnding(t, host);
      await page.getByText("The host's copy of nine/3v3.merels is damaged, or of another release.").waitFor();
      await status(page, "Value unknown");
    }
  });

  test("a wait is shown without a made-up total, and leaves the board free", async (t) => {
    const host = await siteHost(t);
    let release;
    const held = new Promise((resolve) => (release = resolve));
    host.tamper = (path) => path === TABLE && held;
    const page = await openEnding(t, host);
    await page.locator("#waiting", { hasText: /^Fetching tables$/ }).waitFor();
    assert.equal(await page.locator("progress:visible").count(), 0);
    await click(page, "d7-d6");
    await plies(page, 1);
    release(false);
    await isExact(page);
    await page.locator("#waiting", { hasText: "Fetching" }).waitFor({ state: "detached" });
  });

  test("keeping everything says its size first, and takes the pocket, which answers for a lost host", async (t) => {
    const host = await siteHost(t);
    const page = await visit(t, `${host.url}#/learn`);
    await press(page, "Offline");
    const [, stated] = /\(([\d.]+) MB\)/.exec(await keepButton(page).filter({ hasText: "MB" }).textContent());
    assert.deepEqual(tablesSent(host), []);
    await keepButton(page).click();
    await page.getByText("Everything is kept").waitFor();
    const sent = tablesSent(host);
    assert.equal((sent.reduce((sum, { size }) => sum + size, 0) / 1e6).toFixed(1), stated);
    const inBothForms = sent.filter(({ path }) => /never\/5v5\./.test(path)).map(({ path }) => path.split("/")[2]);
    assert.deepEqual(inBothForms.sort(), ["5v5.0.clock", "5v5.0.pocket"]);

    const won = { men: 5, from_mills: "never", position: "W../WBB/.BBW/WBW/... w 0 0" };
    const online = await ask(page, "analyze", won);
    assert.ok(online.plies > 1);
    host.stop();
    await page.reload();

    const unseen = await ask(page, "analyze", { men: 5, from_mills: "never", moves: "a5 c4 a3 c5 e5 c2" });
    assert.deepEqual([unseen.value, unseen.plies, unseen.missing], ["win", null, null]);
  });
});
