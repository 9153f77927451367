// `node benches/site.js SITE` plays the first plies of a game against Master on a built site, in Chromium, and prints
// what it fetches, his time for a move and the tab's memory. It needs Linux.
//
// Chromium's own throttling does not reach workers. So the tab's process is stopped for three quarters of the time,
// and the slowdown that a worker really sees is printed too.

import { readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { chromium } from "playwright-core";
import { chromiumOptions } from "../tests/browser/programs.js";
import { startHost } from "../tests/site/host.js";

const number = (usual) => ({ type: "string", default: String(usual) });
const options = { slowdown: number(4), plies: number(40), seed: number(1), men: number(9) };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [slowdown, plies, seed, men] = Object.keys(options).map((name) => Number(values[name]));
const RUNNING_MS = 8;

const host = await startHost(positionals[0]);
const profile = await mkdtemp(join(tmpdir(), "merels-"));
const context = await chromium.launchPersistentContext(profile, chromiumOptions());
const [page] = context.pages();

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
/** The service worker fetches the page again, but from the browser's cache if a host sends dates or tags. */
const fetched = () => sum([...new Map(host.sent.map(({ path, size }) => [path, size])).values()]);
const isReady = () => page.locator(".status", { hasText: "Your move" }).waitFor();
const isFetching = () => page.locator("#fetching").isVisible();

/** The page's own way to ask, timed within the page. */
const ask = (route, body) =>
  page.evaluate(
    async ([route, body]) => {
      const { call } = await import(new URL("api.js", location.href));
      const start = performance.now();
      return { ...(await call(route, { body })), ms: performance.now() - start };
    },
    [route, body],
  );

/** Runs `work` with the processes `pids` slowed. */
async function slowed(pids, work) {
  let isDone = slowdown <= 1;
  const result = work().finally(() => (isDone = true));
  const signal = (name) => pids.forEach((pid) => process.kill(pid, name));
  while (!isDone) {
    const start = performance.now();
    await sleep(RUNNING_MS);
    signal("SIGSTOP");
    await sleep((performance.now() - start) * (slowdown - 1));
    signal("SIGCONT");
  }
  return result;
}

/** Strong plays White, as a club player would. Gives Master's turns. */
async function playGame() {
  const moves = [];
  const turns = [];
  while (moves.length < plies && !(await ask("replay", { men, moves })).result) {
    const request =
      moves.length % 2 ? { men, moves: [...moves], level: "master" } : { men, moves, level: "strong", seed };
    const { move, missing } = await ask("move", request);
    if (missing) throw new Error(missing);
    if (moves.length % 2) turns.push(request);
    moves.push(move);
    // A player thinks for long enough to let the background finish.
    do await sleep(50);
    while (await isFetching());
    if ([2, 10, 18].includes(moves.length)) console.log(`fetched after ${moves.length} plies: ${megabytes(fetched())}`);
  }
  console.log(`fetched after ${moves.length} plies: ${megabytes(fetched())}\nthe game: ${moves.join(" ")}`);
  return turns;
}

try {
  await page.goto(host.url);
  await isReady();
  console.log(`fetched before the first move: ${megabytes(fetched())}`);
  await ask("analyze", { men });
  console.log(`with the exact value of each first move: ${megabytes(fetched())}`);
  const turns = await playGame();

  const { processInfo } = await (await context.browser().newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const pids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const search = () => ask("move", { men, level: "hard", seed });
  console.log(`slowdown of a search: ${((await slowed(pids, search)).ms / (await search()).ms).toFixed(1)}`);

  // Again after a reload: the tables are on the device, but none has been read or decoded.
  await page.reload();
  await isReady();
  const times = [];
  for (const request of turns) times.push((await slowed(pids, () => ask("move", request))).ms / 1000);
  const sorted = times.toSorted((a, b) => a - b).map((time) => time.toFixed(2));
  console.log(`Master's moves, in s: ${times.map((time) => time.toFixed(1)).join(" ")}`);
  console.log(`median ${sorted[sorted.length >> 1]} s, longest ${sorted.at(-1)} s`);

  const peakOf = (pid) => 1024 * /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1];
  console.log(`the tab's peak memory: ${megabytes(Math.max(...pids.map(peakOf)))}`);
  await ask("review", turns.at(-1));
  console.log(`after a review: ${megabytes(Math.max(...pids.map(peakOf)))}, and ${megabytes(fetched())} fetched`);
} finally {
  await context.close();
  host.stop();
  await rm(profile, { recursive: true });
}
