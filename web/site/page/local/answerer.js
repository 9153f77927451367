// Answers the page's calls as the server would. A question that misses a file is asked again when that has come.

/** @import { CallOptions } from "../api.js" */
/** @import { Listed } from "./download.js" */
/** @import { Order } from "./lane.js" */
/** @import { Tables } from "./tables.js" */

import { ApiError } from "../api.js";
import { Lane } from "./lane.js";
import { sizeOf } from "./tables.js";

/** Not every host compresses WebAssembly, so it comes compressed. */
const MODULE = "merels.wasm.deflate";
/** The board waits for these, so they have a worker that never searches. */
const QUICK_ROUTES = ["info", "replay", "record", "pgn", "ahead"];
/** So that they do not hold up the value of a position. */
const LONG_ROUTES = ["review", "summary"];
const LONG_LANE_IDLE_MS = 10_000;
/** The most that is fetched ahead of need: after a move of Master's, and for the value of a position. */
const AHEAD_BYTES = { move: 48e6, analyze: 1e6 };

/** @type {(name: string) => Promise<Response>} */
async function fetchOwn(name) {
  const response = await fetch(name).catch(() => undefined);
  if (response?.ok) return response;
  throw new ApiError(0, response ? `the host answered ${response.status} for ${name}` : "the site cannot be reached");
}

/** @type {(name: string) => (error: unknown) => never} */
const unusable = (name) => (error) => {
  throw error instanceof ApiError ? error : new ApiError(0, `${name} came damaged, or this browser is too old for it`);
};

/** The files of the metric that was asked for first. The module asks for the other metric's only because those are
 * missing, and seldom needs them once those have come.
 * @type {(files: Listed[]) => Listed[]} */
const ofFirstMetric = (files) =>
  files.filter(({ path }) => path.includes("-clock/") === files[0].path.includes("-clock/"));

/** @type {(route: string) => "quick" | "usual" | "long"} */
function laneOf(route) {
  if (QUICK_ROUTES.includes(route)) return "quick";
  return LONG_ROUTES.includes(route) ? "long" : "usual";
}

/** @type {(response: Response) => Promise<WebAssembly.Module>} */
async function compile({ body }) {
  const inflated = body?.pipeThrough(new DecompressionStream("deflate"));
  return WebAssembly.compile(await new Response(inflated).arrayBuffer());
}

export class Answerer {
  #tables;
  #lanes = { quick: new Lane(), usual: new Lane(), long: new Lane(LONG_LANE_IDLE_MS) };
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #module;

  /** @param {Tables} tables */
  constructor(tables) {
    this.#tables = tables;
  }

  /**
   * @param {string} path a route, perhaps with a query
   * @param {CallOptions} options
   */
  async call(path, { body = {}, signal, early } = {}) {
    const [route, query] = path.split("?");
    const question =
      body instanceof Blob
        ? { route, fields: Object.fromEntries(new URLSearchParams(query)), record: body }
        : { route, fields: body };
    const { answer, error, table, reason } = await this.#settle(question, signal, early);
    // For a missing table, the module's message names a command. A visitor has no program to run it, so gets `reason`.
    const isMissing = table === "missing";
    if (error) throw new ApiError(table === "damaged" ? 500 : 400, isMissing ? reason : error);
    if (isMissing) answer.missing = reason;
    const isFromTables = route === "analyze" || (route === "move" && answer.exact);
    if (isFromTables && !answer.missing) this.#fetchAhead(body, AHEAD_BYTES[route]);
    return answer;
  }

  /**
   * Asks until the reply is final. Its `reason` says why any table is missing.
   * @param {Omit<Order, "obtainable">} question
   * @param {AbortSignal} [signal]
   * @param {CallOptions["early"]} [early]
   */
  async #settle(question, signal, early) {
    const module = await (this.#module ??= this.#load());
    const tables = this.#tables;
    const isQuick = QUICK_ROUTES.includes(question.route);
    const lane = this.#lanes[laneOf(question.route)];
    const atHand = isQuick ? new Map() : tables.atHand;
    const replaced = new Set();
    let obtainable = isQuick ? [] : tables.files;
    let reason = "this site does not have the tables for this";
    for (;;) {
      const order = { ...question, obtainable: obtainable.map(({ path }) => path) };
      const report = await lane.ask(module, atHand, order, signal);
      signal?.throwIfAborted();
      const wanted = this.#listed(report.wanted);
      const lost = this.#listed(report.lost);
      await tables.remove(lost);
      const damaged = report.table === "damaged" ? await tables.removeDamaged(tables.files) : [];
      if (report.final && !damaged.length) {
        tables.prefetch(ofFirstMetric(wanted));
        return { ...report, reason };
      }
      // Once the value is known, the page may show it. Only the best line or the count of traps can be lacking.
      const known = report.answer?.by_rules;
      if (known && known.value !== "unknown") early?.({ ...report.answer, missing: null });

      for (const file of [...lost, ...damaged]) {
        if (replaced.has(file)) throw new ApiError(500, `the browser cannot hold ${file.path}; its disk may be full`);
        replaced.add(file);
      }
      const failures = await tables.need([...ofFirstMetric(wanted), ...damaged], signal);
      for (const [failed, { message, unreachable }] of failures) {
        obtainable = obtainable.filter((file) => file !== failed && (!unreachable || tables.isHere(file)));
        reason = message;
      }
    }
  }

  /** @param {string[]} paths */
  #listed(paths) {
    return paths.flatMap((path) => this.#tables.files.find((file) => file.path === path) ?? []);
  }

  /**
   * @param {object} game
   * @param {number} bytes
   */
  async #fetchAhead(game, bytes) {
    const ahead = await this.call("ahead", { body: game }).catch(() => ({ tables: [] }));
    const files = this.#tables.partsOf(ahead.tables);
    this.#tables.prefetch(files.filter((_, index) => sizeOf(files.slice(0, index + 1)) <= bytes));
  }

  async #load() {
    const module = fetchOwn(MODULE).then(compile);
    const listed = fetchOwn("site.json").then(async (response) => this.#tables.open((await response.json()).tables));
    try {
      await Promise.all([module.catch(unusable(MODULE)), listed.catch(unusable("site.json"))]);
      return await module;
    } catch (error) {
      this.#module = undefined;
      throw error;
    }
  }
}
