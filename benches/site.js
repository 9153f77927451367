// `node benches/site.js SITE` measures nine men on a built site, in Chromium: games against Master, their reviews and
// the puzzles, each from an empty cache, on a phone's link and with the tab slowed.
//
// With `--server URL`, of a `merels serve` on the same tables, it compares the answers along each game instead.

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startHost } from "./site/host.js";
import { startLink } from "./site/link.js";
import { Visitor } from "./site/visitor.js";

const USUAL = { games: 5, seed: 1, plies: 60, slowdown: 4, megabits: 10, ms: 80, thought: 2 };
const numbers = Object.entries(USUAL).map(([name, usual]) => [name, { type: "string", default: String(usual) }]);
const options = { ...Object.fromEntries(numbers), server: { type: "string" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const settings = Object.fromEntries(Object.keys(USUAL).map((name) => [name, Number(values[name])]));

const scratch = await mkdtemp(join(tmpdir(), "merels-"));
const host = await startHost(positionals[0], scratch);
const link = await startLink(host.port, values.server ? { megabits: 1000, ms: 0 } : settings);

const figures = new Map();
const note = (name, figure) => figures.set(name, [...(figures.get(name) ?? []), figure]);

/** Runs `work` for a new visitor, whose page has loaded. */
async function visit(work) {
  const before = link.bytes;
  const visitor = await Visitor.arrive(link.url, host.key, scratch);
  note("MB of the page", (link.bytes - before) / 1e6);
  return work(visitor).finally(() => visitor.leave());
}

/** The result of `work`, with the megabytes that it has fetched and the round trips that it has waited for. */
async function metered(work) {
  const before = link.bytes;
  host.asked.length = 0;
  const result = await work();
  const isAfterWait = (time, index) => time - (host.asked[index - 1] ?? -Infinity) >= settings.ms;
  return { result, megabytes: (link.bytes - before) / 1e6, trips: host.asked.filter(isAfterWait).length };
}

/** Strong plays one side, as a club player would, and `master` gives the other's moves. */
async function play(visitor, seed, master) {
  const moves = [];
  while (moves.length < settings.plies && !(await visitor.ask("replay", { moves })).answer.result) {
    const isMasters = (moves.length + seed) % 2 === 0;
    const { answer } = await (isMasters ? master(moves) : visitor.ask("move", { moves, level: "strong", seed }));
    assert.ok(answer.move && !answer.missing, answer.missing ?? answer.error);
    moves.push(answer.move);
  }
  return moves;
}

async function measureGame(visitor, seed) {
  const master = async (moves) => {
    const ask = () => visitor.ask("move", { moves, level: "master", seed });
    const { result, trips } = await metered(() => visitor.slowed(settings.slowdown, ask));
    note("seconds for a move of Master's", result.seconds);
    note("round trips before it", trips);
    // The player thinks. Later, nothing is fetched meanwhile.
    if (moves.length < 20) await sleep(1000 * settings.thought);
    return result;
  };
  const { result: moves, megabytes } = await metered(() => play(visitor, seed, master));
  note("MB for a game", megabytes);
  note("MB of the tab's memory", visitor.peakBytes / 1e6);
  return moves;
}

async function measureReview(visitor, moves) {
  const { result, megabytes } = await metered(() => visitor.ask("review", { moves }));
  assert.equal(result.answer.missing, null);
  note("MB for a review", megabytes);
  note("seconds for it, not slowed", result.seconds);
}

async function measurePuzzle(visitor, course) {
  const open = () =>
    visitor.run(async (course) => {
      const start = performance.now();
      location.hash = `#/train?course=${course}`;
      while (!document.querySelector(".train .brief:not(:empty)")) await new Promise((go) => setTimeout(go, 5));
      return (performance.now() - start) / 1000;
    }, course);
  const { result, megabytes } = await metered(() => visitor.slowed(settings.slowdown, open));
  note("seconds for a puzzle", result);
  note("MB for it", megabytes);
}

/** Asks the site and the server the same, and gives the answer. */
async function compare(visitor, route, body) {
  const response = await fetch(new URL(`api/${route}`, values.server), { method: "POST", body: JSON.stringify(body) });
  const { answer } = await visitor.ask(route, body);
  assert.deepEqual(answer, await response.json(), `${route} ${JSON.stringify(body)}`);
  note(`equal answers of ${route}`, 1);
  return { answer };
}

async function compareGame(visitor, seed) {
  const game = await play(visitor, seed, (moves) => compare(visitor, "move", { moves, level: "master", seed }));
  await compare(visitor, "review", { moves: game });
  for (const plies of game.keys()) {
    const moves = game.slice(0, plies);
    const { answer } = await compare(visitor, "analyze", { moves });
    await compare(visitor, "why", { moves, move: answer.moves.at(-1).move });
  }
}

try {
  for (let seed = settings.seed; seed < settings.seed + settings.games; seed += 1) {
    if (values.server) {
      await visit((visitor) => compareGame(visitor, seed));
      continue;
    }
    const moves = await visit((visitor) => measureGame(visitor, seed));
    await visit((visitor) => measureReview(visitor, moves));
    await visit((visitor) => measurePuzzle(visitor, seed % 2 ? "daily" : "puzzles"));
  }
  for (const [name, all] of figures) {
    const sorted = all.toSorted((one, other) => one - other);
    const at = (share) => sorted[Math.floor(share * (sorted.length - 1) + 0.5)].toFixed(2);
    const spread = `: median ${at(0.5)}, 95th percentile ${at(0.95)}, most ${at(1)}`;
    console.log(`${name}${name.startsWith("equal") ? "" : spread}, of ${all.length}`);
  }
} finally {
  link.stop();
  host.stop();
  await rm(scratch, { recursive: true });
}
