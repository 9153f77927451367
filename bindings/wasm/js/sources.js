// The two ways in which a question gets its tables. Each asks again until nothing is left to come.

/** @import { Reply } from "./instance.js" */
/** @import { Listed } from "./listed.js" */

import { wordsOf } from "./catalogue.js";
import english from "./english.js";
import { COMING, Instance } from "./instance.js";
import { LIST } from "./listed.js";
import { ChangedError } from "./remote-file.js";
import { RemoteFolder } from "./remote-folder.js";
import { HostError, requestOnce } from "./request.js";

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
    this.#instance = new Instance(module, wordsOf(english), (path) => this.#read(path));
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

/** The list of the tables in a `folder`, if it has one.
 * @type {(folder: URL) => Promise<Listed[] | undefined>} */
async function listOf(folder) {
  try {
    const { bytes } = await requestOnce(new URL(LIST, folder), { path: LIST });
    const list = JSON.parse(new TextDecoder().decode(bytes));
    return list.every((/** @type {Listed} */ { path, size, head }) => path && size && head) ? list : undefined;
  } catch {
    // Hosts have many ways to say that they lack a file. If this one is down, the first table will tell.
    return undefined;
  }
}

/** The blocks that are needed, from a folder on a host. */
export class FromHost {
  #module;
  #url;
  /** @type {{ folder: RemoteFolder, instance: Instance } | undefined} */
  #open;

  /**
   * @param {WebAssembly.Module} module
   * @param {URL} url
   */
  constructor(module, url) {
    this.#module = module;
    this.#url = new URL(url);
    this.#url.pathname = url.pathname.replace(/\/?$/, "/");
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
      const isGone = error instanceof HostError && error.status >= 400 && error.status < 429;
      if (!isGone && !(error instanceof ChangedError)) throw error;
    }
    // A block passes its checksum only under its own file's header. So the host may have new files, and not bad ones.
    this.#open = undefined;
    return this.#askInPasses(question);
  }

  /** @param {Question} question */
  async #askInPasses(question) {
    if (!this.#open) {
      const folder = new RemoteFolder(this.#url, await listOf(this.#url));
      this.#open = { folder, instance: new Instance(this.#module, wordsOf(english), folder.read) };
    }
    const { folder, instance } = this.#open;
    for (;;) {
      const reply = await instance.pass(question, () => folder.wanted.length > 0);
      if (reply) {
        folder.tidy();
        return reply;
      }
      await folder.fetchWanted();
    }
  }
}
