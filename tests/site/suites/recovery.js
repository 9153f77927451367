// The site when its host or the connection fails, and comes back.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { click, download, failure, newGame, playAll, plies, press, status, visit } from "../../browser/support.js";
import { fetches, isExact, isKept, siteHost } from "./fixture.js";

const GAME = "men=6&moves=a5+a1+c5+c1+e5xa1";
const FAILED = "the connection failed, and the tables for this are not on this device";

/** Each cuts the site off from its tables, and gives the way to end that. */
const OUTAGES = {
  host: async (_, host) => (host.stop(), host.start),
  connection: async (page, host) => {
    host.tamper = (path, _, response) => response.destroy();
    await page.context().setOffline(true);
    return () => ((host.tamper = undefined), page.context().setOffline(false));
  },
};

/** A page that is kept for offline, and has fetched no table. */
async function keptPage(t, host) {
  const page = await visit(t, `${host.url}#/learn`);
  await isKept(page);
  await page.locator(".lesson").first().waitFor();
  return page;
}

describe("the site after a failure", { concurrency: 2 }, () => {
  for (const [name, cut] of Object.entries(OUTAGES)) {
    test(`a review and an analysis are made whole when the ${name} comes back`, async (t) => {
      const host = await siteHost(t);
      const page = await keptPage(t, host);
      const restore = await cut(page, host);
      await page.goto(`${host.url}#/analyse?${GAME}&review=true`);
      await page.locator(".tally", { hasText: "5 of 5 plies unknown" }).waitFor();
      await page.locator(".missing", { hasText: "are not on this device" }).waitFor();
      await page.locator("[data-do=review][aria-disabled=false]").waitFor();
      await restore();
      await page.locator(".tally", { hasText: /mistakes? · exact$/ }).waitFor();
      await isExact(page);
      assert.equal(await page.getByText("are not on this device").count(), 0);
    });

    test(`the book opens when the ${name} comes back`, async (t) => {
      const host = await siteHost(t);
      const page = await keptPage(t, host);
      const restore = await cut(page, host);
      await page.goto(`${host.url}#/book?men=6&board=6`);
      await failure(page, "are not on this device");
      await restore();
      await status(page, "The book plays");
    });
  }

  test("Master takes over again, and the game is named after both players' shares", async (t) => {
    const host = await siteHost(t);
    const page = await keptPage(t, host);
    const restore = await OUTAGES.host(page, host);
    await page.goto(`${host.url}#/play`);
    await newGame(page, "Six men", "Black", "Best available");
    await plies(page, 1);
    await page.getByText(`Hard plays, since ${FAILED}`).waitFor();
    await page.locator(".far", { hasText: "Computer (hard)" }).waitFor();
    await restore();
    await page.getByText("Hard plays").waitFor({ state: "hidden" });
    const taken = await page.locator(".moves .move").textContent();
    await click(page, taken === "a5" ? "a1" : "a5");
    await plies(page, 3);
    await page.locator(".far", { hasText: "Computer (master, 1 by hard)" }).waitFor();
    assert.match(await download(page), /\[White "Computer \(master, 1 by hard\)"\]/);
  });

  test("Train says that it could not look for mistakes or an ending, and goes on by itself", async (t) => {
    const host = await siteHost(t);
    const page = await keptPage(t, host);
    const lost = { men: 6, board: 6, moves: "a5 a1 c5 c1 e5xa1".split(" ") };
    const played = { id: "1", question: lost, side: "black", tags: {}, time: 1 };
    await page.evaluate((game) => localStorage.setItem("merels.1.game.1", JSON.stringify(game)), played);
    const restore = await OUTAGES.connection(page, host);
    await page.goto(`${host.url}#/train?course=endings&men=6&board=6`);
    await status(page, "Training is paused");
    await failure(page, "You are offline");
    await page.goto(`${host.url}#/train?course=mistakes`);
    await failure(page, "Your games could not be searched for mistakes, since you are offline");
    await status(page, "Training is paused");
    await restore();
    await page.getByText("From your own game").waitFor();
  });

  for (const path of ["train/charts.js", "local/start.js", "styles/board.css"]) {
    test(`a first visit on which ${path} fails once ends in a game`, async (t) => {
      const host = await siteHost(t);
      const isFirstLoad = () => fetches(host, "index.html") === 1;
      host.tamper = (asked, _, response) => asked === path && isFirstLoad() && response.writeHead(503).end();
      const page = await visit(t, host.url);
      await page.waitForFunction(() => performance.getEntriesByType("navigation")[0].type === "reload");
      await status(page, "Your move");
      await playAll(page, "d2");
    });
  }

  test("a script that keeps failing is said to, and the page can be tried again", async (t) => {
    const host = await siteHost(t);
    host.tamper = (path, _, response) => path === "words.js" && response.writeHead(404).end();
    const page = await visit(t, host.url);
    await page.getByText("A part of the page has not come").waitFor();
    host.tamper = undefined;
    await press(page, "Try again");
    await status(page, "Your move");
  });

  for (const path of ["merels.wasm.deflate", "words.js"]) {
    test(`${path} is asked for again if it stalls`, async (t) => {
      const host = await siteHost(t);
      host.tamper = (asked, bytes, response) => {
        if (asked !== path) return false;
        host.tamper = undefined;
        response.writeHead(200, { "content-type": "text/javascript", "content-length": bytes.length });
        response.write(bytes.subarray(0, 100));
        return true;
      };
      const page = await visit(t, "about:blank");
      await page.goto(host.url, { waitUntil: "commit" });
      await status(page, "Your move");
    });
  }
});
