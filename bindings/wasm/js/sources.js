// The two ways in which a question gets its tables. Each asks again until nothing is left to come.

/** @import { Reply } from "./instance.js" */

import { COMING, Instance } from "./instance.js";
import { ChangedError } from "./remote-file.js";
import { RemoteFolder } from "./remote-folder.js";

/** The bytes of a table's file, or nothing if there is no such file.
 * @typedef {Uint8Array | ArrayBuffer | undefined | null} Contents */

/** Is asked for files by their path in a folder of tables, such as `nine/4v4.merels`.
 * @typedef {(path: string) => Contents | Promise<Contents>} Tables */

/** @typedef {Parameters<Instance["ask"]>} Question */

/** @type {(contents: Contents) => Uint8Array | undefined} */
export function bytesOf(contents) {
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents);
  if (contents instanceof Uint8Array || contents === undefined || contents === null) return contents ?? undefined;
  throw new TypeError("a table must be given as a Uint8Array or an ArrayBuffer");
}

/** Whole files, from a function of the caller's. */
export class FromFunction {
  #instance;
  #tables;
  /** The files that have come for this question, and all that turned out not to exist.
   * @type {Map<string, Uint8Array | undefined>} */
  #arrived = new Map();
  /** @type {Map<string, Promise<unknown>>} */
  #coming = new Map();

  /**
   * @param {WebAssembly.Module} module
   * @param {Tables} tables
   */
  constructor(module, tables) {
    this.#instance = new Instance(module, (path) => this.#read(path));
    this.#tables = tables;
  }

  /**
   * @param {Question} question
   * @returns {Promise<Reply>}
   */
  async ask(question) {
    for (;;) {
      this.#coming.clear();
      const reply = await this.#instance.ask(...question);
      // Even a final answer waits for its files, so that it does not depend on which had been read before.
      if (this.#coming.size) {
        await Promise.all(this.#coming.values());
        continue;
      }
      // The module has its own copies by now.
      for (const [path, bytes] of this.#arrived) if (bytes) this.#arrived.delete(path);
      return reply;
    }
  }

  /** @param {string} path */
  #read(path) {
    if (this.#arrived.has(path)) return this.#arrived.get(path);
    if (this.#coming.has(path)) return COMING;
    const contents = this.#tables(path);
    if (!(contents instanceof Promise)) return bytesOf(contents);
    this.#coming.set(
      path,
      contents.then((contents) => this.#arrived.set(path, bytesOf(contents))),
    );
    return COMING;
  }
}

/** The blocks that are needed, from a folder on a host. */
export class FromHost {
  #instance;
  #folder;

  /**
   * @param {WebAssembly.Module} module
   * @param {URL} url
   */
  constructor(module, url) {
    this.#folder = new RemoteFolder(url);
    this.#instance = new Instance(module, this.#folder.read);
  }

  /**
   * @param {Question} question
   * @returns {Promise<Reply>}
   */
  async ask(question) {
    try {
      const reply = await this.#askInPasses(question);
      if (reply.table !== "damaged") return reply;
    } catch (error) {
      if (!(error instanceof ChangedError)) throw error;
    }
    // A block passes its checksum only under its own file's header. So the host may have new files, and not bad ones.
    this.#folder.forget();
    this.#instance.reset();
    return this.#askInPasses(question);
  }

  /** @param {Question} question */
  async #askInPasses(question) {
    for (;;) {
      try {
        const reply = await this.#instance.ask(...question);
        if (!this.#folder.isWanted) {
          this.#folder.tidy();
          return reply;
        }
      } catch (error) {
        // Guesses may contradict each other as true tables never do, and so stop the module. Such a pass is void anyway.
        if (!(error instanceof WebAssembly.RuntimeError && this.#folder.isWanted)) throw error;
      }
      await this.#folder.fetchWanted();
    }
  }
}
