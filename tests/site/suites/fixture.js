// The site that the suites share. Each test has its own host and browser profile, and none changes the site.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { PROGRAM } from "../../browser/programs.js";
import { press, visit } from "../../browser/support.js";
import { hostFor, npmRun, run, scratch } from "../support.js";

/** Nine men, three against three: one table. Black, to move, wins in 25 plies. */
export const ENDING = "position=.B./.../.../W....W/.../.../WBB+b+0+0";
export const TABLE = "tables/nine/3v3.merels";
export const GIVEN = ["--tables", "tables", "--tables", "pocket"];

// The site has nine men's small endings in full, one game only as a pocket, and one in both forms.
await run(PROGRAM, "solve", "--up-to", "4", "--tables", "tables");
for (const [game, tables] of [
  [["--men", "6", "--from-mills", "always"], "full"],
  [["--men", "5", "--from-mills", "never"], "tables"],
]) {
  await run(PROGRAM, "solve", ...game, "--tables", tables);
  await run(PROGRAM, "pack", ...game, "--tables", tables, "--depths", "0", "--out", "pocket");
}
await npmRun("site", "site", ...GIVEN);
cpSync(new URL("../in-firefox.js", import.meta.url), join(scratch, "site/in-firefox.js"));

export const siteHost = async (t, folder = "site") => Object.assign(await hostFor(t, folder), { hasRanges: true });
export const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
export const fetches = (host, path) => host.sent.filter((sent) => sent.path === path).length;
export const tablesSent = (host) => host.sent.filter(({ path }) => path.startsWith("tables/"));
export const openEnding = (t, host, options) => visit(t, `${host.url}#/analyse?${ENDING}`, options);
export const isExact = (page) => page.locator(".screen:not(.waiting) .certainty.exact").waitFor();
export const keepButton = (page) => page.getByRole("button", { name: "Keep everything for offline" });

export async function keepEverything(page) {
  await press(page, "Offline");
  await keepButton(page).click();
}

export async function goOffline(page, host) {
  host.stop();
  await page.context().setOffline(true);
  await page.reload();
}

/** The page's own way to ask. */
export const ask = (page, route, body) =>
  page.evaluate(
    async ([route, body]) => (await import(new URL("api.js", location.href))).call(route, { body }),
    [route, body],
  );
