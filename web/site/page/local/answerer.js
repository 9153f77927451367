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

/** How the library says that a table is missing. Its advice is for those who have the program. */
const MISSING = /the (?:clock )?table \S+ is not among those given; build it with `[^`]*`/;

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

/** Where the tables of one metric are missing, the other's are asked. With the first at hand they seldom are.
 * @type {(files: Listed[]) => Listed[]} */
const ofFirstMetric = (files) =>
  files.filter(({ path }) => path.includes("-clock/") === files[0].path.includes("-clock/"));

/** Master lets Hard stand in for a damaged table as for a missing one.
 * @type {(report: import("./lane.js").Report) => boolean} */
const showsDamage = ({ table, answer }) => Boolean(table || (answer?.missing && !MISSING.test(answer.missing)));

/** @type {(response: Response) => Promise<WebAssembly.Module>} */
async function compile({ body }) {
  return WebAssembly.compile(await new Response(body?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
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
    if (error) throw new ApiError(table ? 500 : 400, error.replace(MISSING, reason));
    if (answer.missing) answer.missing = answer.missing.replace(MISSING, reason);
    else if (route === "analyze" || (route === "move" && answer.exact)) this.#fetchAhead(body, AHEAD_BYTES[route]);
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
    const lane = this.#lanes[isQuick ? "quick" : LONG_ROUTES.includes(question.route) ? "long" : "usual"];
    const atHand = isQuick ? new Map() : tables.atHand;
    const replaced = new Set();
    let obtainable = isQuick ? [] : tables.files;
    let reason = "this site does not have the tables for this";
    for (;;) {
      const report = await lane.ask(module, atHand, { ...question, obtainable: obtainable.map((f) => f.path) }, signal);
      signal?.throwIfAborted();
      const [wanted, lost] = [report.wanted, report.lost].map((paths) => this.#listed(paths));
      await tables.remove(lost);
      const damaged = showsDamage(report) ? await tables.removeDamaged(tables.files) : [];
      if (report.final && !damaged.length) {
        tables.prefetch(ofFirstMetric(wanted));
        return { ...report, reason };
      }
      // Only the best line or the count of traps may be lacking.
      const known = report.answer?.by_rules;
      if (known && known.value !== "unknown") early?.({ ...report.answer, missing: null });

      for (const file of [...lost, ...damaged]) {
        if (replaced.has(file)) throw new ApiError(500, `the browser cannot hold ${file.path}; its disk may be full`);
        replaced.add(file);
      }
      for (const [failed, { message, unreachable }] of await tables.need(
        [...ofFirstMetric(wanted), ...damaged],
        signal,
      )) {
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
      return (await Promise.all([module.catch(unusable(MODULE)), listed.catch(unusable("site.json"))]))[0];
    } catch (error) {
      this.#module = undefined;
      throw error;
    }
  }
}
