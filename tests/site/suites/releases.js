// A new release of the site, and the app that is installed from it.

import assert from "node:assert/strict";
import { cpSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import {
  PHONE,
  assertAccessible,
  click,
  isInSight,
  moves,
  plies,
  press,
  status,
  visit,
} from "../../browser/support.js";
import { npmRun, scratch } from "../support.js";
import {
  ENDING,
  goOffline,
  isExact,
  isKept,
  keepButton,
  keepEverything,
  openEnding,
  siteHost,
  tablesSent,
} from "./fixture.js";

// The next release lacks four against four, and has three against three in other bytes.
cpSync(join(scratch, "site"), join(scratch, "next"), { recursive: true });
cpSync(join(scratch, "tables"), join(scratch, "next tables"), { recursive: true });
for (const ending of ["merels", "clock"]) rmSync(join(scratch, `next tables/nine/4v4.${ending}`));
cpSync(new URL("../../../probe/data/nine/3v3.merels", import.meta.url), join(scratch, "next tables/nine/3v3.merels"));
writeFileSync(join(scratch, "next/CNAME"), "");
// Not awaited here: the other suites are running, and if they ended first, the runner would clean up before this one.
const building = npmRun("site", "next", "--tables", "next tables", "--tables", "pocket");

const lookForRelease = (page) => page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
const reload = (page) => Promise.all([page.waitForEvent("load"), press(page, "Reload")]);
const keptPaths = (page) =>
  page.evaluate(async () => {
    const requests = await (await caches.open(`merels tables ${location.pathname}`)).keys();
    return requests.map(({ url }) => new URL(url).pathname.split("tables/")[1]);
  });

/** A visitor on a phone, for whom the host has just got the next release. */
async function beforeRelease(t) {
  const host = await siteHost(t);
  const page = await openEnding(t, host, PHONE);
  await isExact(page);
  await isKept(page);
  return { host, page, release: () => (host.folder = join(scratch, "next")) };
}

describe("a new release of the site", { concurrency: 2 }, () => {
  before(() => building);

  test("its build replaces only the site's own files", () => {
    assert.ok(existsSync(join(scratch, "next/CNAME")) && !existsSync(join(scratch, "next/tables/nine/4v4.merels")));
  });

  test("it is offered without covering a button, and keeps the game", async (t) => {
    const { page, release } = await beforeRelease(t);
    await click(page, "d7-d6");
    await plies(page, 1);
    release();
    await lookForRelease(page);
    await page.getByText("A new version is ready. Your games are kept.").waitFor();
    for (const button of await page.locator("main .button:visible").all()) {
      await button.evaluate((element) => element.scrollIntoView({ block: "end" }));
      assert.ok(await isInSight(button), await button.textContent());
    }
    await assertAccessible(page);
    await reload(page);
    await isExact(page);
    assert.deepEqual(await moves(page), ["d7-d6"]);
  });

  test("it does not promise to keep games that could not be saved", async (t) => {
    const { page, release } = await beforeRelease(t);
    await page.evaluate(() => {
      const refuse = () => {
        throw new DOMException("", "QuotaExceededError");
      };
      Storage.prototype.setItem = IDBObjectStore.prototype.put = refuse;
    });
    await page.getByRole("link", { name: "Play", exact: true }).click();
    await status(page, "Your move");
    await click(page, "d2");
    await page.getByText("your latest work is not saved").waitFor();
    release();
    await lookForRelease(page);
    await page.getByText("Reloading loses your latest work").waitFor();
  });

  test("whoever has kept everything keeps the earlier tables until the new ones have come", async (t) => {
    const { host, page, release } = await beforeRelease(t);
    await keepEverything(page);
    await page.getByText("Everything is kept").waitFor();
    await press(page, "Close");
    release();
    await lookForRelease(page);
    await reload(page);
    await page.locator("#toast", { hasText: "Some tables are new" }).waitFor();
    await goOffline(page, host);
    await status(page, "Black wins in 25 plies");
    assert.ok((await keptPaths(page)).includes("nine/4v4.merels"));

    await host.start();
    await page.context().setOffline(false);
    host.sent = [];
    await press(page, "Offline");
    await page.getByText("Those of an earlier version serve until").waitFor();
    await keepButton(page).click();
    await page.getByText("Everything is kept").waitFor();
    assert.deepEqual(
      tablesSent(host).map(({ path }) => path),
      ["tables/nine/3v3.merels"],
    );
    const kept = (await keptPaths(page)).filter((path) => /^nine\/(3v3|4v4)\.merels/.test(path));
    assert.deepEqual(kept, ["nine/3v3.merels"]);
  });

  for (const [name, pageOf] of Object.entries({
    "a maintenance page": () => "<h1>Back soon</h1>",
    "half of its own page": (bytes) => bytes.subarray(0, bytes.length / 2),
  })) {
    test(`it does not keep ${name} that it meets on the way`, async (t) => {
      const { host, page, release } = await beforeRelease(t);
      release();
      host.tamper = (path, bytes, response) =>
        path === "index.html" && response.writeHead(200, { "content-type": "text/html" }).end(pageOf(bytes));
      const fate = await page.evaluate(async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        return new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state)));
      });
      assert.equal(fate, "redundant");
      host.tamper = undefined;
      await lookForRelease(page);
      await reload(page);
      await status(page, "Black wins in 25 plies");
    });
  }

  test("on an iPhone, installing comes before keeping", async (t) => {
    const host = await siteHost(t);
    const page = await visit(t, "about:blank", PHONE);
    await page.addInitScript(() => (navigator.standalone = false));
    await page.goto(`${host.url}#/analyse?${ENDING}`);
    await press(page, "Offline");
    const advice = await page.getByText("install it first").boundingBox();
    assert.ok(advice.y < (await keepButton(page).boundingBox()).y);
    await assertAccessible(page);
  });
});
