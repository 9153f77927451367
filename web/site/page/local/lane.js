// A worker, and the questions that wait for it.

/** @import { Reply } from "../instance.js" */

import { ApiError } from "../api.js";

/** A question. `obtainable` are the paths of the files that could be fetched for it.
 * @typedef {{ route: string, fields: object, record?: Blob, obtainable: string[] }} Order */
/** Its reply, the obtainable files that it missed, and those among them that could no longer be read. `bytes`
 * is the memory of the module.
 * @typedef {Reply & { wanted: string[], lost: string[], bytes: number }} Report */

/** A search can only be interrupted by ending its worker, which loses the cache. So it may first run on this long. */
const GRACE_MS = 400;
/** A module keeps every file that it has read. Beyond this size its worker is replaced, between two questions. */
const MOST_BYTES = 100e6;

export class Lane {
  #idleMs;
  /** @type {{ worker: Worker, given: WeakSet<Blob> } | undefined} */
  #running;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #timer = 0;

  /** @param {number} [idleMs] after so long without a question, the worker ends and its memory is freed */
  constructor(idleMs) {
    this.#idleMs = idleMs;
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {Map<string, Blob>} atHand
   * @param {Order} order
   * @param {AbortSignal} [signal]
   */
  ask(module, atHand, order, signal) {
    const report = this.#last.then(() => this.#run(module, atHand, order, signal));
    this.#last = report.catch(() => {});
    return report;
  }

  /** @type {(...question: Parameters<Lane["ask"]>) => Promise<Report>} */
  #run = async (module, atHand, order, signal) => {
    signal?.throwIfAborted();
    clearTimeout(this.#timer);
    this.#running ??= {
      worker: new Worker(new URL("worker.js", import.meta.url), { type: "module" }),
      given: new WeakSet(),
    };
    const { worker, given } = this.#running;
    const fresh = [...atHand].filter(([, blob]) => !given.has(blob));
    for (const [, blob] of fresh) given.add(blob);

    const { promise, resolve, reject } = Promise.withResolvers();
    const giveUp = () => (this.#timer = setTimeout(() => reject(signal?.reason), GRACE_MS));
    signal?.addEventListener("abort", giveUp);
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new ApiError(500, `the engine stopped (${event.message ?? "it could not be loaded"})`));
    };
    worker.postMessage({ ...order, module, given: fresh });
    try {
      const report = await promise;
      if (report.final && report.bytes > MOST_BYTES) this.#end();
      return report;
    } catch (error) {
      this.#end();
      throw error;
    } finally {
      signal?.removeEventListener("abort", giveUp);
      clearTimeout(this.#timer);
      if (this.#idleMs) this.#timer = setTimeout(() => this.#end(), this.#idleMs);
    }
  };

  #end() {
    this.#running?.worker.terminate();
    this.#running = undefined;
  }
}
