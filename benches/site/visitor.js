// A visitor of the site, in Chromium with an empty cache. It needs Linux.

import { readFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { chromiumOptions } from "../../tests/browser/programs.js";

/** A slowed tab runs for this long at a time. */
const RUNNING_MS = 8;

export class Visitor {
  /** `key` is the hash of the host's public key. Chromium caches nothing from a host that it does not trust. */
 static async arrive(url, key, scratch) {
    const options = chromiumOptions();
    const args = [...(options.args ?? []), `--ignore-certificate-errors-spki-list=${key}`];
    const context = await chromium.launchPersistentContext(await mkdtemp(join(scratch, "profile-")), {
      ...options,
      args,
    });
    const visitor = Object.assign(new Visitor(), { context, page: context.pages()[0] });
    await visitor.page.goto(url);
    await visitor.seesBoard();
    await visitor.page.waitForFunction(() => navigator.serviceWorker.controller);
    const { processInfo } = await (await context.browser().newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    visitor.pids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
    return visitor;
  }

  seesBoard() {
    return this.page.locator(".status", { hasText: "Your move" }).waitFor();
  }

  /** The page's own way to ask. Gives the answer, and the seconds that it took within the page. */
  ask(route, body) {
    return this.page.evaluate(
      async ([route, body]) => {
        const { call } = await import(new URL("api.js", location.href));
        const start = performance.now();
        const answer = await call(route, { body }).catch((error) => ({ error: error.reason }));
        return { answer, seconds: (performance.now() - start) / 1000 };
      },
      [route, body],
    );
  }

  /** Runs `work` while the tab is stopped for all but one part in `slowdown` of the time. */
  async slowed(slowdown, work) {
    let isDone = slowdown <= 1;
    const result = work().finally(() => (isDone = true));
    const signal = (name) => this.pids.forEach((pid) => process.kill(pid, name));
    while (!isDone) {
      const start = performance.now();
      await sleep(RUNNING_MS);
      signal("SIGSTOP");
      await sleep((performance.now() - start) * (slowdown - 1));
      signal("SIGCONT");
    }
    return result;
  }

  /** The most memory that the tab has taken, in bytes. */
  get peakBytes() {
    const peakOf = (pid) => 1024 * /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1];
    return Math.max(...this.pids.map(peakOf));
  }

  leave() {
    return this.context.close();
  }
}
