// A worker, and the questions that wait for it.

/** @import { Catalogue } from "../catalogue.js" */
/** @import { Reply } from "../instance.js" */
/** @import { Listed } from "../listed.js" */
/** @import { Failure } from "./failure.js" */
/** @import { Trouble } from "./keeper.js" */

import { ApiError } from "../api.js";
import { t } from "../language.js";

/** What a worker starts with.
 * @typedef {{ module: WebAssembly.Module, files: Listed[], catalogue: Catalogue }} Setup */

/** @typedef {{ route: string, fields: object, record?: Blob }} Question */

/**
 * @typedef {object} Supply the tables that a question may read
 * @property {string[]} whole the paths of the files that the page has whole, or would get
 * @property {string[]} ranged those to read in ranges
 * @property {boolean} isDown whether the host is known to be out of reach
 * @property {string} [damaged] a file whose pieces are to be fetched afresh
 */

/** @typedef {Question & Supply} Order */

/**
 * @typedef {object} Report
 * @property {Reply} [reply] unless ranges were missing
 * @property {Failure} [failure] why they were
 * @property {boolean} [lacksRanges] whether the host sends none
 * @property {string[]} wanted the whole files that were missing
 * @property {string[]} lost those among them that could no longer be read
 * @property {number} bytes the memory of the module
 * @property {Trouble} [trouble] why pieces cannot be kept
 */

/** The whole files that are at hand, who is told of the bytes that come, and what ends the question.
 * @typedef {{ atHand: Map<string, Blob>, heard?: (bytes: number) => void, signal?: AbortSignal }} Circumstances */

/** The whole files that have changed since the last question. One without a blob is gone.
 * @typedef {[string, Blob | undefined][]} Given */

/** @typedef {{ setup: Setup } | { order: Order, given: Given } | { cancel: true }} ToWorker */
/** @typedef {{ isLoaded: true } | { heard: number } | { report: Report }} FromWorker */

/** A search can only be interrupted by ending its worker, which loses the cache. So it may first run on this long. */
const GRACE_MS = 400;
/** A worker whose scripts have not come by then is given up. */
const LOADING_MS = 15_000;
/** A module keeps every file that it has read. Beyond this size its worker is replaced, between two questions. */
const MOST_BYTES = 100e6;

/** A worker, for as long as it runs. */
class Running {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** The whole files that it has.
   * @type {Map<string, Blob>} */
  #given = new Map();
  /** The question at hand.
   * @type {PromiseWithResolvers<Report> & { heard?: (bytes: number) => void }} */
  #asked = Promise.withResolvers();
  #loading = setTimeout(() => this.#stopped(t("site-engine-unloaded")), LOADING_MS);

  /** @param {Setup} setup */
  constructor(setup) {
    this.#worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
      clearTimeout(this.#loading);
      if ("heard" in data) this.#asked.heard?.(data.heard);
      if ("report" in data) this.#asked.resolve(data.report);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#stopped(event.message ?? t("site-engine-unloaded"));
    };
    this.#send({ setup });
  }

  /** @param {ToWorker} message */
  #send(message) {
    this.#worker.postMessage(message);
  }

  /** @param {string} cause */
  #stopped(cause) {
    this.#asked.reject(new ApiError(500, t("site-engine-stopped", { cause })));
  }

  /**
   * @param {Order} order
   * @param {Circumstances} circumstances
   */
  async ask(order, { atHand, heard, signal }) {
    /** @type {Given} */
    const given = [];
    for (const path of new Set([...atHand.keys(), ...this.#given.keys()])) {
      if (atHand.get(path) !== this.#given.get(path)) given.push([path, atHand.get(path)]);
    }
    this.#given = new Map(atHand);
    this.#asked = { ...Promise.withResolvers(), heard };
    const { promise, reject } = this.#asked;
    let grace = 0;
    const giveUp = () => {
      this.#send({ cancel: true });
      grace = setTimeout(() => reject(signal?.reason), GRACE_MS);
    };
    signal?.addEventListener("abort", giveUp);
    this.#send({ order, given });
    try {
      return await promise;
    } finally {
      signal?.removeEventListener("abort", giveUp);
      clearTimeout(grace);
    }
  }

  end() {
    clearTimeout(this.#loading);
    this.#worker.terminate();
  }
}

export class Lane {
  #idleMs;
  /** @type {Running | undefined} */
  #running;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #idle = 0;

  /** @param {number} [idleMs] after so long without a question, the worker ends and its memory is freed */
  constructor(idleMs) {
    this.#idleMs = idleMs;
  }

  /**
   * @param {Setup} setup
   * @param {Order} order
   * @param {Circumstances} options
   */
  ask(setup, order, options) {
    const report = this.#last.then(() => this.#run(setup, order, options));
    this.#last = report.catch(() => {});
    return report;
  }

  /** @type {(...asked: Parameters<Lane["ask"]>) => Promise<Report>} */
  #run = async (setup, order, options) => {
    options.signal?.throwIfAborted();
    clearTimeout(this.#idle);
    this.#running ??= new Running(setup);
    try {
      const report = await this.#running.ask(order, options);
      if (report.reply?.final && report.bytes > MOST_BYTES) this.#end();
      return report;
    } catch (error) {
      this.#end();
      throw error;
    } finally {
      if (this.#idleMs) this.#idle = setTimeout(() => this.#end(), this.#idleMs);
    }
  };

  #end() {
    this.#running?.end();
    this.#running = undefined;
  }
}
