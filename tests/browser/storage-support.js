// Browsers that have something stored, and the ways in and out of it.

import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { DESK, press, visit } from "./support.js";

export const released = (name) => readFileSync(new URL(`../../data/released/${name}`, import.meta.url), "utf8");

/** What a release left in local storage, by the page's keys. */
export function storedBy(release) {
  const entries = Object.entries(JSON.parse(released(`page-storage-${release}.json`)));
  return Object.fromEntries(entries.map(([name, text]) => [name.replace("merels.1.", ""), JSON.parse(text)]));
}

/** A game that White has lost by one mistake, e1, and the progress that has that mistake. */
export const {
  played: [LOST],
  progress: PROGRESS,
} = storedBy("b87e69c");

/** Opens `url` in a browser that has these values. A buffer is stored as it is, and anything else as JSON. */
export function visitWith(t, url, values, options = DESK) {
  const localStorage = Object.entries(values).map(([key, value]) => ({
    name: `merels.1.${key}`,
    value: Buffer.isBuffer(value) ? String(value) : JSON.stringify(value),
  }));
  const origins = [{ origin: new URL(url).origin, localStorage }];
  return visit(t, url, { ...options, storageState: { cookies: [], origins } });
}

export const figure = (page, name, value) =>
  page.locator(".standing dl div", { hasText: new RegExp(`^${name}${value}$`) }).waitFor();

export async function exported(page, button = "Export") {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFile(await file.path(), "utf8");
}

/** Gives the page's report. */
export async function importText(page, text) {
  const file = { name: "a.json", mimeType: "application/json", buffer: Buffer.from(text) };
  await page.locator("[name=import]").setInputFiles(file);
  return page.locator(".imported:not(:empty)").textContent();
}
