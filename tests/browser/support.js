// Starts the server and Chromium for a test, and works the board as a user does.

import axe from "axe-core";
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PROGRAM = process.env.MERELS ?? fileURLToPath(new URL("../../target/debug/merels", import.meta.url));
const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const DESK = { viewport: { width: 1280, height: 800 } };

const cleanups = [];
after(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

/** A server without tables, which lasts until the file's tests are done. */
export async function startServer(...args) {
  const home = mkdtempSync(join(tmpdir(), "merels-"));
  const env = { ...process.env, MERELS_TABLES: join(home, "tables"), MERELS_GAMES: join(home, "games.redb") };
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
      return (await fetch(`${server.url}/api/${route}`, { method: "POST", body: JSON.stringify(body) })).json();
    },
  };
  await server.start();
  cleanups.push(() => server.kill().then(() => rmSync(home, { recursive: true })));
  return server;
}

let launched;
async function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? paths.find(existsSync);
  assert.ok(executablePath, "install Chromium, or name it in CHROMIUM");
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  cleanups.push(() => browser.close());
  return browser;
}

/** A page in a browser profile of its own. An uncaught error or a breach of the security policy fails the test. */
export async function visit(t, url, options = DESK) {
  const context = await (await (launched ??= launch())).newContext({ reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  const errors = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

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
