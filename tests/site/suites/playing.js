// Playing, analysing and training on the site, and its build.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { fullestWithin } from "../../../web/site/tables.js";
import { PROGRAM, findBrowser } from "../../browser/programs.js";
import {
  PHONE,
  assertAccessible,
  click,
  download,
  moves,
  newGame,
  paste,
  plies,
  press,
  status,
  visit,
} from "../../browser/support.js";
import { npmRun, run, scratch } from "../support.js";
import { goOffline, isKept, keepEverything, siteHost, tablesSent } from "./fixture.js";

describe("playing on the site", { concurrency: 2 }, () => {
  test("a whole game against Master goes on after a reload without a connection", async (t) => {
    const host = await siteHost(t);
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
    const host = await siteHost(t);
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
    const host = await siteHost(t);
    const page = await visit(t, `${host.url}#/analyse?men=6&from_mills=always&moves=a5+c4+a3+c5+e5+c2&review=true`);
    await page.locator(".best-line .line button").first().waitFor();
    await status(page, /^\s*White wins\s*White to move\.\s*$/);
    assert.equal(await page.locator(".certainty").textContent(), "Exact");
    // A draw's sign may have its grade, which comes later.
    const signs = await page.locator(".ranked .sign").allTextContents();
    assert.deepEqual([...new Set(signs.map((sign) => sign.replace(/^=[!?]$/, "=")))], ["W", "=", "L"]);
    await page.locator(".tally", { hasText: /^\d mistakes? · exact$/ }).waitFor();
  });

  test("a puzzle of nine men is set and solved without a table, and so is today's", async (t) => {
    const host = await siteHost(t);
    const page = await visit(t, `${host.url}#/train?course=daily`);
    await page.getByText("Today's puzzle, difficulty").waitFor();
    await page.goto(`${host.url}#/train?seed=1`);
    await page.getByText(/^Puzzle, difficulty/).waitFor();
    assert.deepEqual(tablesSent(host), []);

    // A solved puzzle plays on where tables can be had, so the host now refuses them.
    host.tamper = (path, _, response) => path.startsWith("tables/") && response.writeHead(503).end();
    const solved = page.locator(".over");
    while (!(await solved.count())) {
      await press(page, "Hint");
      await status(page, "Hint tells you more.");
      await press(page, "Hint");
      await press(page, "Hint");
      const [, move] = /Play (\S+)\./.exec(await page.locator(".status p", { hasText: "Play " }).textContent());
      await click(page, move);
      await page.locator(".status p", { hasText: "Play " }).waitFor({ state: "detached" });
      await solved.or(page.locator("[data-do=hint][aria-disabled=false]")).first().waitFor();
    }
    await status(page, "Solved");
  });

  for (const [kind, [refused, code, headers], opened] of [
    ["has no directory index", ["/", 403], "index.html"],
    ["redirects to its folder", ["/index.html", 308, { location: "./" }], ""],
  ]) {
    test(`the page is kept for offline from a host that ${kind}`, async (t) => {
      const host = await siteHost(t);
      host.tamper = (_, __, response) => response.req.url.endsWith(refused) && response.writeHead(code, headers).end();
      const page = await visit(t, host.url + opened);
      await isKept(page);
      await goOffline(page, host);
      await status(page, "Your move");
    });
  }

  test("a first visit fetches only its own language, and goes on in that without a connection", async (t) => {
    const host = await siteHost(t);
    const page = await visit(t, `${host.url}#/train?seed=1`, { ...PHONE, locale: "de" });
    await isKept(page);
    const fetched = host.sent.map(({ path }) => path).filter((path) => path.startsWith("languages/"));
    assert.deepEqual([...new Set(fetched)], ["languages/de.json.deflate"]);
    await goOffline(page, host);
    await page.locator(".brief", { hasText: "zieht und" }).waitFor();
    await assertAccessible(page);
    await page.getByLabel("Sprache").selectOption("Magyar");
    await page.getByText("Diese Sprache lässt sich gerade nicht laden").waitFor();
    await page.reload();
    await status(page, "Du bist am Zug");
  });

  test("the build names what is wrong with its arguments, and overwrites no other site", async () => {
    mkdirSync(join(scratch, "other"));
    writeFileSync(join(scratch, "other/index.html"), "mine");
    await assert.rejects(npmRun("site", "other"), /holds another site/);
    await assert.rejects(npmRun("site", "new", "--tables", "other"), /there are no tables in .*merels pack/);
    await assert.rejects(npmRun("site", "site", "--tables", "site/tables"), /must lie outside the site/);
    await assert.rejects(npmRun("site"), /usage/);
    await assert.rejects(npmRun("site", "new", "--most", "1GB"), /usage/);
    assert.ok(!existsSync(join(scratch, "new")));
  });

  test("a site that must fit a size has every result, and the depths of the fewest men", () => {
    const sizes = { "3v3.merels": 1, "4v4.merels": 5, "4v4.clock": 2, "9v9.merels": 50, "1+8v2+7.merels": 1 };
    Object.assign(sizes, { "4v4.0.pocket": 1, "4v4.0.clock": 1, "9v9.0.pocket": 9, "1+8v2+7.0.pocket": 1 });
    const tables = Object.entries(sizes).map(([name, size]) => ({ path: `nine/${name}`, size }));
    const leftOut = (bytes) => tables.filter((table) => !fullestWithin(tables, bytes).includes(table));
    const names = (bytes) => leftOut(bytes).map(({ path }) => path.slice("nine/".length));
    assert.deepEqual(names(71), []);
    assert.deepEqual(names(70), ["9v9.merels", "1+8v2+7.merels"]);
    assert.deepEqual(names(13), ["4v4.merels", "4v4.clock", "9v9.merels", "1+8v2+7.merels"]);
    assert.throws(() => names(12), /need at least/);
  });

  // Playwright drives only its own build of Firefox, so the page is given a script that drives it.
  test("Master plays in Firefox", { timeout: 240_000 }, async (t) => {
    const host = await siteHost(t);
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
