// The static site, from a plain file server under a path.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { PROGRAM, findBrowser } from "../browser/programs.js";
import {
  PHONE,
  assertAccessible,
  click,
  download,
  failure,
  moves,
  newGame,
  paste,
  plies,
  press,
  settled,
  start,
  status,
  visit,
} from "../browser/support.js";
import { hostFor, npmRun, run, scratch } from "./support.js";

/** Nine men, three against three: one table. Black, to move, wins in 25 plies. */
const ENDING = "position=.B./.../.../W....W/.../.../WBB+b+0+0";
const TABLE = "tables/nine/3v3.merels";

await run(PROGRAM, "solve", "--up-to", "4", "--tables", "tables");
const POCKET = ["--men", "6", "--from-mills", "always"];
await run(PROGRAM, "solve", ...POCKET, "--tables", "full");
await run(PROGRAM, "pack", ...POCKET, "--tables", "full", "--depths", "0", "--out", "tables");
await npmRun("site", "site", "--tables", "tables");
cpSync(new URL("in-firefox.js", import.meta.url), join(scratch, "site/in-firefox.js"));

const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const fetches = (host, path) => host.sent.filter((sent) => sent.path === path).length;
const openEnding = (t, host) => visit(t, `${host.url}#/analyse?${ENDING}`);

async function keepEverything(page) {
  await press(page, "Offline");
  await press(page, "Keep everything for offline");
}

async function goOffline(page, host) {
  host.stop();
  await page.context().setOffline(true);
  await page.reload();
}

// Each test has its own host and browser profile, and none changes the site that they share.
describe("the site", { concurrency: 2 }, () => {
  test("a whole game against Master goes on after a reload without a connection", async (t) => {
    const host = await hostFor(t, "site");
    const page = await visit(t, host.url);
    await newGame(page, "Six men", "Black", "Master");
    await plies(page, 1);
    async function worst() {
      const game = ["--men", "6", "--moves", (await moves(page)).join(" ")];
      const analysis = await run(PROGRAM, "analyze", "--json", ...game, "--tables", "site/tables");
      return JSON.parse(analysis).moves.at(-1);
    }
    for (let count = 1, move; (move = await worst()); count += 2) {
      if (count === 3) {
        await keepEverything(page);
        await page.getByText("Everything is kept").waitFor();
        await assertAccessible(page);
        await goOffline(page, host);
      }
      await status(page, "Your move");
      await click(page, move.move);
      await plies(page, count + 2);
    }
    await status(page, "White wins");
    assert.match(await download(page), /\[White "Computer \(master\)"\][^]* 1-0\n$/);
    await page.getByRole("link", { name: "Review the game" }).click();
    await page.getByRole("button", { name: /Black turns a draw into a loss/ }).waitFor();
    await page.getByRole("link", { name: "Learn" }).click();
    await page.locator(".lesson").first().waitFor();
    await page.goto(`${host.url}#/train?men=6&board=6&seed=1`);
    await status(page, "Your move");
  });

  test("a pasted game is reviewed, and friends are told that they need a server", async (t) => {
    const host = await hostFor(t, "site");
    const page = await visit(t, `${host.url}#/analyse`, PHONE);
    await status(page, "Value unknown");
    await page.getByText("This site does not have the tables for this.").waitFor();
    await paste(page, `[Variant "Six Men's Morris"]\n\n1. a5 a1 2. c5 c1 3. e5xa1 *`);
    await page.locator(".tally", { hasText: /^\d mistakes? · exact$/ }).waitFor();
    await assertAccessible(page);
    await page.getByRole("link", { name: "Friend" }).click();
    await page.getByText("A game by link needs a server").waitFor();
    await assertAccessible(page);
    const session = await page.context().newCDPSession(page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );
  });

  test("a win from pocket tables is exact, though it has no depth", async (t) => {
    const host = await hostFor(t, "site");
    const page = await visit(t, `${host.url}#/analyse?men=6&from_mills=always&moves=a5+c4+a3+c5+e5+c2&review=true`);
    await page.locator(".best-line .line button").first().waitFor();
    await status(page, /^\s*White wins\s*White to move\.\s*$/);
    assert.equal(await page.locator(".certainty").textContent(), "Exact");
    assert.deepEqual([...new Set(await page.locator(".ranked .sign").allTextContents())], ["W", "=", "L"]);
    await page.locator(".tally", { hasText: /^\d mistakes? · exact$/ }).waitFor();
  });

  test("a slow download shows its progress and leaves the board free, and a cut one is made again", async (t) => {
    const host = await hostFor(t, "site");
    const half = new Promise((resolve) => {
      host.tamper = (path, bytes, response) => {
        if (path !== TABLE) return false;
        host.tamper = undefined;
        response.writeHead(200, { "content-length": bytes.length }).write(bytes.subarray(0, bytes.length / 2));
        resolve(response);
        return true;
      };
    });
    const page = await openEnding(t, host);
    await page.locator("#waiting", { hasText: /Fetching tables: [\d.]+ of [\d.]+ MB/ }).waitFor();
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
    const page = await openEnding(t, host);
    const isExactAfterReload = () => page.reload().then(() => page.getByText("Exact", { exact: true }).waitFor());
    await settled(page);
    await isExactAfterReload();
    assert.equal(fetches(host, TABLE), 1);
    await page.evaluate(async () => {
      const cache = await caches.open(`merels tables ${location.pathname}`);
      const kept = (await cache.keys()).find(({ url }) => url.includes("nine/3v3.merels"));
      await cache.put(kept, new Response((await (await cache.match(kept)).bytes()).reverse()));
    });
    await isExactAfterReload();
    assert.equal(fetches(host, TABLE), 2);

    await isKept(page);
    await goOffline(page, host);
    await page.goto(`${host.url}#/analyse?men=6`);
    await page.getByText("You are offline, and the tables for this are not on this device.").waitFor();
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

  test("a new release is offered, and keeps the game and the tables that have not changed", async (t) => {
    cpSync(join(scratch, "site"), join(scratch, "releases"), { recursive: true });
    const host = await hostFor(t, "releases");
    const page = await openEnding(t, host);
    await settled(page);
    await isKept(page);
    await click(page, "d7-d6");
    await plies(page, 1);

    writeFileSync(join(host.folder, "CNAME"), "");
    for (const ending of ["merels", "clock"]) rmSync(join(scratch, `tables/nine/4v4.${ending}`));
    await npmRun("site", "releases", "--tables", "tables");
    assert.ok(existsSync(join(host.folder, "CNAME")) && !existsSync(join(host.folder, "tables/nine/4v4.merels")));
    await page.reload();
    await Promise.all([page.waitForEvent("load"), press(page, "Reload")]);
    await settled(page);
    assert.deepEqual(await moves(page), ["d7-d6"]);
    assert.equal(fetches(host, TABLE), 1);
    const kept = await page.evaluate(async () =>
      (await (await caches.open(`merels tables ${location.pathname}`)).keys()).map(({ url }) => url),
    );
    const unchanged = ["3v3", "3v4", "4v3"].flatMap((table) => [`${table}.clock`, `${table}.merels`]);
    assert.deepEqual(kept.map((url) => url.match(/\dv\d\.\w+/)[0]).sort(), unchanged);
  });

  test("the build names what is wrong with its arguments, and overwrites no other site", async () => {
    mkdirSync(join(scratch, "other"));
    writeFileSync(join(scratch, "other/index.html"), "mine");
    await assert.rejects(npmRun("site", "other"), /holds another site/);
    await assert.rejects(npmRun("site", "new", "--tables", "other"), /there are no tables in .*merels pack/);
    await assert.rejects(npmRun("site", "site", "--tables", "site/tables"), /must lie outside the site/);
    await assert.rejects(npmRun("site"), /usage/);
  });

  // Playwright drives only its own build of Firefox, so the page is given a script that drives it.
  test("Master plays in Firefox", { timeout: 240_000 }, async (t) => {
    const host = await hostFor(t, "site");
    const report = new Promise((resolve) => {
      host.tamper = (path, bytes, response) => {
        const text = new URL(response.req.url, host.url).searchParams.get("report");
        if (text) resolve(text);
        const driven = `${bytes}<script type="module" src="in-firefox.js"></script>`;
        return path === "index.html" && response.writeHead(200, { "content-type": "text/html" }).end(driven);
      };
    });
    const profile = mkdtempSync(join(scratch, "firefox-"));
    // Its calls home end at the host, which is no proxy. With a remote agent, it does without its first-run pages.
    const port = Number(new URL(host.url).port);
    const proxy = {
      type: 1,
      http: "127.0.0.1",
      http_port: port,
      ssl: "127.0.0.1",
      ssl_port: port,
      allow_bypass: false,
    };
    const preference = ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});`;
    writeFileSync(
      join(profile, "user.js"),
      Object.entries({ ...proxy, failover_direct: false })
        .map(preference)
        .join("\n"),
    );
    const flags = ["--headless", "--remote-debugging-port", "0", "--profile", profile, host.url];
    const firefox = spawn(findBrowser("FIREFOX", ["firefox", "firefox-esr"]), flags, { stdio: "ignore" });
    t.after(() => firefox.kill() && once(firefox, "exit"));
    assert.match(await report, /Try [a-e][1-5]\. Exact: draw\./);
  });
});
