// A visitor of the site, in Chromium with an empty cache. It needs Linux.
//
// It speaks Chromium's own protocol. Playwright has every request reported to it, which makes each twice as dear.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromiumOptions } from "../../tests/browser/programs.js";

/** A slowed tab runs for this long at a time. */
const RUNNING_MS = 4;

export class Visitor {
  #browser;
  #pending = new Map();
  #sent = 0;
  #tab;
  #pids;

  /** `key` is the hash of the host's public key. Chromium caches nothing from a host that it does not trust. */
  static async arrive(url, key, scratch) {
    const visitor = new Visitor(await mkdtemp(join(scratch, "profile-")), key);
    await visitor.#open(url);
    return visitor;
  }

  constructor(profile, key) {
    const { executablePath, args } = chromiumOptions();
    const own = [
      "--headless",
      "--no-sandbox",
      "--remote-debugging-pipe",
      "--no-proxy-server",
      `--user-data-dir=${profile}`,
    ];
    const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
    this.#browser = spawn(executablePath, [...args, ...own, `--ignore-certificate-errors-spki-list=${key}`], { stdio });
    let rest = "";
    this.#browser.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (rest + text).split("\0");
      rest = messages.pop();
      for (const message of messages.map((each) => JSON.parse(each))) this.#pending.get(message.id)?.(message);
    });
  }

  async #send(method, params, sessionId) {
    const id = ++this.#sent;
    this.#browser.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const { result, error } = await new Promise((resolve) => this.#pending.set(id, resolve));
    if (error || result.exceptionDetails) throw new Error(JSON.stringify(error ?? result.exceptionDetails));
    return result;
  }

  async #open(url) {
    const { targetId } = await this.#send("Target.createTarget", { url: "about:blank" });
    this.#tab = (await this.#send("Target.attachToTarget", { targetId, flatten: true })).sessionId;
    await this.#send("Page.navigate", { url }, this.#tab);
    const isLoaded = () =>
      Boolean(document.querySelector(".table[data-position]") && navigator.serviceWorker.controller);
    while (!(await this.run(isLoaded))) await sleep(100);
    const { processInfo } = await this.#send("SystemInfo.getProcessInfo");
    this.#pids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  }

  /** What a function gives when it is run in the page. */
  async run(work, ...given) {
    const expression = `(${work})(...${JSON.stringify(given)})`;
    const { result } = await this.#send(
      "Runtime.evaluate",
      { expression, awaitPromise: true, returnByValue: true },
      this.#tab,
    );
    return result.value;
  }

  /** The page's own way to ask. Gives the answer, and the seconds that it took within the page. */
  ask(route, body) {
    const ask = async (route, body) => {
      const { call } = await import(new URL("api.js", location.href));
      const start = performance.now();
      const answer = await call(route, { body }).catch((error) => ({ error: error.reason }));
      return { answer, seconds: (performance.now() - start) / 1000 };
    };
    return this.run(ask, route, body);
  }

  /** Runs `work` while the tab is stopped for all but one part in `slowdown` of the time. */
  async slowed(slowdown, work) {
    let isDone = slowdown <= 1;
    const result = work().finally(() => (isDone = true));
    const signal = (name) => this.#pids.forEach((pid) => process.kill(pid, name));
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
    return Math.max(...this.#pids.map(peakOf));
  }

  async leave() {
    this.#send("Browser.close");
    await once(this.#browser, "exit");
  }
}
