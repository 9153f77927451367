// Starts the server and Chromium for a test, and works the board as a user does.

import axe from "axe-core";
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { PROGRAM, chromiumOptions } from "./programs.js";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const DESK = { viewport: { width: 1280, height: 800 } };

const cleanups = [];
after(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

/** A server with no tables but those of six men, which lasts until the file's tests are done. */
export async function startServer(...args) {
  const home = mkdtempSync(join(tmpdir(), "merels-"));
  const tables = process.env.MERELS_TEST_TABLES ?? join(home, "tables");
  const env = { ...process.env, MERELS_TABLES: tables, MERELS_GAMES: join(home, "games.redb") };
  let child;
  const server = {
    url: "http://127.0.0.1:0",
    async start() {
      const listen = ["--listen", new URL(server.url).host];
      child = spawn(PROGRAM, ["serve", ...listen, ...args], { env, stdio: ["ignore", "pipe", "ignore"] });
      const failed = once(child, "exit").then(([status]) => assert.fail(`the server ended with ${status}`));
      [server.url] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
    },
    async kill() {
      if (child.kill("SIGKILL")) await once(child, "exit");
    },
    async post(route, body) {
      const response = await fetch(`${server.url}/api/${route}`, { method: "POST", body: JSON.stringify(body) });
      return response.json();
    },
  };
  await server.start();
  cleanups.push(async () => {
    await server.kill();
    rmSync(home, { recursive: true });
  });
  return server;
}

let launched;
async function launch() {
  const browser = await chromium.launch(chromiumOptions());
  cleanups.push(() => browser.close());
  return browser;
}

/** Runs in the page. It gives up on some requests after two seconds, which a busy machine may need to answer. */
function bePatient() {
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(Math.max(ms, 30_000));
}

/** A page in a browser profile of its own. An uncaught error or a breach of the security policy fails the test. */
export async function visit(t, url, options = DESK) {
  launched ??= launch();
  const browser = await launched;
  const context = await browser.newContext({ reducedMotion: "reduce", locale: "en-US", ...options });
  await context.addInitScript(bePatient);
  const page = await context.newPage();
  const errors = [];
  context.setDefaultTimeout(60_000);
  context.on("weberror", (error) => errors.push(error.error().message));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) errors.push(message.text());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

/** Another tab of the same browser. With `asleep`, it hears nothing of what other tabs save. */
export async function openTab(page, url, { asleep = false } = {}) {
  const tab = await page.context().newPage();
  const deafen = () => {
    for (const type of ["storage", "visibilitychange"]) {
      addEventListener(type, (event) => event.stopImmediatePropagation(), true);
    }
  };
  if (asleep) await tab.addInitScript(deafen);
  await tab.goto(url);
  return tab;
}

/** A slow server: requests for `pattern` wait until the function that this gives is called. */
export async function hold(page, pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, (route) => released.then(() => route.fallback()));
  return release;
}

/** A failing server: requests for `pattern` get `status`, or no reply, until the function that this gives is called. */
export async function fail(page, pattern, status) {
  const refuse = (route) => (status ? route.fulfill({ status, json: { error: "the server is busy" } }) : route.abort());
  await page.route(pattern, refuse);
  return () => page.unroute(pattern, refuse);
}

export async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download PGN")]);
  return readFile(await file.path(), "utf8");
}

export async function paste(page, text) {
  await press(page, "Paste a record");
  await page.getByLabel("PGN, a PlayOK export").fill(text);
  await press(page, "Open");
}

export async function newGame(page, ...choices) {
  await press(page, "New game");
  for (const name of choices) await page.getByRole("radio", { name }).check();
  await start(page);
}

export async function start(page) {
  await press(page, "Start");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
}

/** Waits until Analyse shows the values of its position. */
export const settled = (page) => page.locator(".screen:not(.waiting) .certainty:not(:empty)").waitFor();
export const failure = (page, text) => page.locator(".task.failed", { hasText: text }).waitFor();
export const hasFocus = (page) => page.evaluate(() => document.querySelector("main").contains(document.activeElement));
export const point = (page, name) => page.locator(`.table [data-point=${name}]`);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const status = (page, text) => page.locator(".status", { hasText: text }).waitFor();
export const moves = (page) => page.locator(".moves .move").allTextContents();
export const position = (page) => page.locator(".table").getAttribute("data-position");
export const plies = (page, count) =>
  page.waitForFunction((count) => document.querySelectorAll(".moves .move").length === count, count);

export async function click(page, move) {
  for (const name of move.split(/[-x]/)) await point(page, name).click();
}

/** Plays moves for both sides, each once the board has taken the one before. */
export async function playAll(page, list) {
  for (const move of list.split(" ")) {
    const before = await position(page);
    await click(page, move);
    await page.locator(`.table:not([data-position="${before}"])`).waitFor();
  }
}

/** Whether all of an element is in the window, and not covered or scrolled out of its list. */
export const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [top + 2, top + height - 2].every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
  });

/** Runs axe-core, and checks that nothing is wider than the window. */
export async function assertAccessible(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ["violations"] }));
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    [],
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}
