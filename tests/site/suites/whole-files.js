// The site on a host that ignores `Range`.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { PHONE, click, failure, plies, press, settled, start, status, visit } from "../../browser/support.js";
import { hostFor } from "../support.js";
import { ENDING, TABLE, goOffline, isKept, keepEverything, openEnding } from "./fixture.js";

/** The requests for all of a file. The first for a part of one is given up. */
function countWhole(host, tamper) {
  const asked = [];
  host.tamper = (path, bytes, response) => {
    if (!response.req.headers.range) asked.push(path);
    return tamper?.(path, bytes, response);
  };
  return (path) => asked.filter((each) => each === path).length;
}

describe("the site on whole files", { concurrency: 2 }, () => {
  test("a slow download shows its progress and leaves the board free, and a cut one is made again", async (t) => {
    const host = await hostFor(t, "site");
    const half = new Promise((resolve) => {
      host.tamper = (path, bytes, response) => {
        if (path !== TABLE || response.req.headers.range) return false;
        host.tamper = undefined;
        response.writeHead(200, { "content-length": bytes.length }).write(bytes.subarray(0, bytes.length / 2));
        resolve(response);
        return true;
      };
    });
    const page = await openEnding(t, host);
    await page.locator("#waiting", { hasText: "Fetching tables" }).waitFor();
    assert.equal(await page.locator(".certainty").textContent(), "");
    await click(page, "d7-d6");
    await plies(page, 1);
    (await half).destroy();
    await settled(page);
    assert.equal(await page.locator(".certainty").textContent(), "Exact");
  });

  test("a table that the host lacks or has damaged is named, and Hard plays under its own name", async (t) => {
    const host = await hostFor(t, "site");
    host.tamper = (path, bytes, response) => path === TABLE && response.end(bytes.reverse());
    const page = await openEnding(t, host);
    await page.getByText("The host's copy of nine/3v3.merels is damaged").waitFor();

    host.tamper = (path, _, response) => path === TABLE && response.writeHead(404).end();
    await page.goto(`${host.url}#/play?${ENDING}`);
    for (const name of ["White", "Best available"]) await page.getByRole("radio", { name }).check();
    await start(page);
    await page.getByText("Hard plays, since the host answered 404 for nine/3v3.merels.").waitFor();
    await page.locator(".far", { hasText: "Computer (hard)" }).waitFor();
  });

  test("a table is kept, and fetched again only if it has been damaged there", async (t) => {
    const host = await hostFor(t, "site");
    const fetched = countWhole(host);
    const page = await openEnding(t, host);
    const isExactAfterReload = () => page.reload().then(() => page.getByText("Exact", { exact: true }).waitFor());
    await settled(page);
    await isExactAfterReload();
    assert.equal(fetched(TABLE), 1);
    await page.evaluate(async () => {
      const cache = await caches.open(`merels tables ${location.pathname}`);
      const kept = (await cache.keys()).find(({ url }) => url.includes("nine/3v3.merels"));
      await cache.put(kept, new Response((await (await cache.match(kept)).bytes()).reverse()));
    });
    await isExactAfterReload();
    assert.equal(fetched(TABLE), 2);

    await isKept(page);
    await goOffline(page, host);
    await page.goto(`${host.url}#/analyse?men=6`);
    await page.getByText("You are offline, and the tables for this are not on this device.").waitFor();
  });

  test("much is fetched only if the visitor agrees, and he is told how much", async (t) => {
    const host = await hostFor(t, "site");
    const fetched = countWhole(host, (path, bytes, response) => {
      if (path !== "site.json") return false;
      const site = JSON.parse(bytes);
      site.tables.find((file) => `tables/${file.path}` === TABLE).size = 35e6;
      return response.end(JSON.stringify(site));
    });
    const page = await openEnding(t, host, PHONE);
    await page.getByText(/Exact play needs 35 MB now, and at most \d+ MB in all/).waitFor();
    await press(page, "Not now");
    await page.getByText("You chose not to fetch the tables for this.").waitFor();
    assert.equal(fetched(TABLE), 0);
    await page.reload();
    await press(page, "Fetch them");
    await settled(page);
    assert.equal(fetched(TABLE), 1);
  });

  for (const [trouble, patch] of Object.entries({
    "storage is full": () => (Cache.prototype.put = () => Promise.reject(new DOMException("", "QuotaExceededError"))),
    "lets the site keep": () => (caches.open = () => Promise.reject(new DOMException("", "SecurityError"))),
  })) {
    test(`values are exact where the browser keeps nothing, and the page says: ${trouble}`, async (t) => {
      const host = await hostFor(t, "site");
      const page = await visit(t, "about:blank");
      await page.addInitScript(patch);
      await page.goto(`${host.url}#/analyse?${ENDING}`);
      await page.locator("#toast", { hasText: trouble }).waitFor();
      await status(page, "Black wins in 25 plies");
      await keepEverything(page);
      await failure(page, trouble);
    });
  }
});
