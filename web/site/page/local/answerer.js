// Answers the page's calls as the server would, from workers.

/** @import { CallOptions } from "../api.js" */
/** @import { Host } from "./host.js" */
/** @import { Question, Setup } from "./lane.js" */
/** @import { Tables } from "./tables.js" */

import { ApiError } from "../api.js";
import { catalogue, t } from "../language.js";
import { HostError, request } from "../request.js";
import { Consent } from "./consent.js";
import { Errand } from "./errand.js";
import { Lane } from "./lane.js";
import { Progress } from "./progress.js";

/** Not every host compresses WebAssembly, so it comes compressed. */
const MODULE = "merels.wasm.deflate";
/** The board waits for these, so they have a worker that never searches. */
const QUICK_ROUTES = ["info", "replay", "record", "pack", "pgn", "rating"];
/** So that they do not hold up the value of a position. */
const LONG_ROUTES = ["review", "summary"];
const LONG_LANE_IDLE_MS = 10_000;
const NO_TABLES = { whole: [], ranged: [], isDown: false };

/**
 * A file of the page, as `read` makes it of its bytes.
 * @type {<T>(path: string, read: (response: Response) => Promise<T>) => Promise<T>}
 */
async function fetchOwn(path, read) {
  try {
    const { response, bytes } = await request(path, { path, init: { cache: "default" } });
    if (!response.ok) throw new HostError(path, response.status);
    return await read(new Response(bytes));
  } catch (error) {
    if (!(error instanceof HostError)) throw new ApiError(0, t("site-damaged-part", { path }));
    throw new ApiError(0, error.status ? t("site-host-status", { status: error.status, path }) : t("site-unreachable"));
  }
}

/** @type {(response: Response) => Promise<WebAssembly.Module>} */
async function compile({ body }) {
  const inflated = body?.pipeThrough(new DecompressionStream("deflate"));
  return WebAssembly.compile(await new Response(inflated).arrayBuffer());
}

/** @type {(question: Question) => boolean} */
const needsNoTables = ({ route, fields }) =>
  QUICK_ROUTES.includes(route) || (route === "progress" && !("mistakes" in fields || "repertoire" in fields));

/** Rejects when `signal` aborts, and else ends as `promise` does.
 * @type {<T>(promise: Promise<T>, signal?: AbortSignal) => Promise<T>} */
function until(promise, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

export class Answerer {
  #site;
  #progress = new Progress();
  #lanes = { quick: new Lane(), usual: new Lane(), long: new Lane(LONG_LANE_IDLE_MS) };
  /** @type {Promise<Setup> | undefined} */
  #setup;

  /**
   * @param {Tables} tables
   * @param {Host} host
   */
  constructor(tables, host) {
    this.#site = { tables, host, consent: new Consent() };
  }

  /**
   * @param {string} path a route, perhaps with a query
   * @param {CallOptions} options
   */
  async call(path, { body = {}, signal } = {}) {
    const [route, query] = path.split("?");
    const question =
      body instanceof Blob
        ? { route, fields: Object.fromEntries(new URLSearchParams(query)), record: body }
        : { route, fields: body };
    const { reply, failure } = await this.#settle(question, signal);
    const { answer, error, table } = reply ?? {};
    // For a missing table, the module's message names a command. A visitor has no program to run it.
    const reason = failure?.message ?? t("site-no-tables");
    if (error && table === "missing") throw new ApiError(failure ? 0 : 400, reason);
    if (error) throw new ApiError(400, error, reply);
    // A summary counts the plies that it could not value, and does not say why.
    if (route === "summary" && failure && answer.unvalued) throw new ApiError(0, reason);
    if (table === "missing") answer.missing = reason;
    return answer;
  }

  /**
   * Asks until the reply is final. The `failure` says why any table is missing.
   * @param {Question} question
   * @param {AbortSignal} [signal]
   */
  async #settle(question, signal) {
    const setup = await (this.#setup ??= this.#load());
    if (needsNoTables(question)) {
      return this.#lanes.quick.ask(setup, { ...question, ...NO_TABLES }, { atHand: new Map(), signal });
    }
    const { tables, host } = this.#site;
    const lane = LONG_ROUTES.includes(question.route) ? this.#lanes.long : this.#lanes.usual;
    const wait = this.#progress.begin();
    const errand = new Errand(this.#site, wait.heard);
    try {
      for (;;) {
        const order = { ...question, ...errand.supply };
        const report = await lane.ask(setup, order, { atHand: tables.atHand, heard: wait.heard, signal });
        signal?.throwIfAborted();
        if (!(await until(errand.settles(report), signal))) continue;
        if (wait.hasFetched() && !errand.failure) host.noteSuccess();
        return { reply: report.reply, failure: errand.failure };
      }
    } finally {
      wait.end();
    }
  }

  /** @returns {Promise<Setup>} */
  async #load() {
    const listed = fetchOwn("site.json", (response) => response.json());
    const opened = listed.then(({ tables }) => this.#site.tables.open(tables));
    try {
      const [module] = await Promise.all([fetchOwn(MODULE, compile), opened]);
      return { module, files: this.#site.tables.files, catalogue };
    } catch (error) {
      this.#setup = undefined;
      throw error;
    }
  }
}
