// A folder of tables on a host. It gathers what a pass of the module wants, and fetches that together.

/** @import { Reader } from "./instance.js" */
/** @import { Listed } from "./listed.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Manner } from "./remote-file.js" */

import { COMING, PENDING } from "./instance.js";
import { RemoteFile } from "./remote-file.js";

/** The requests that are on their way at once. Chromium refuses a few thousand. */
const AT_ONCE = 400;
/** Between questions, no more than this is held. A game takes a tenth of it. */
const MOST_HELD = 64e6;

export class RemoteFolder {
  #url;
  #list;
  #manner;
  /** @type {Map<string, RemoteFile>} */
  #files = new Map();
  /** Whether the host sends a part of a file when asked for one. Its first file tells.
   * @type {boolean | undefined} */
  #hasRanges;

  /**
   * @param {URL} url it ends in a slash
   * @param {Listed[] | undefined} list without one, any file may be there
   * @param {Manner} [manner]
   */
  constructor(url, list, manner = {}) {
    this.#url = url;
    this.#list = list && new Map(list.map((listed) => [listed.path, listed]));
    this.#manner = manner;
  }

  /** @type {Reader} */
  read = (path) => {
    if (this.#list?.has(path) === false) return undefined;
    const file = this.#files.get(path) ?? new RemoteFile(this.#url, path, this.#list?.get(path), this.#manner);
    this.#files.set(path, file);
    if (file.state === "missing") return undefined;
    if (file.state === "whole") return file.read([0, file.size]);
    if (file.state === "ranged") return file.isWanted ? PENDING : file;
    file.wantHead();
    // A whole file costs too much to be fetched on the strength of a guess.
    return this.#hasRanges === false ? COMING : PENDING;
  };

  /** The files that have been read in vain. */
  get wanted() {
    return [...this.#files.values()].filter((file) => file.isWanted);
  }

  /** Forgets what has been read in vain. */
  dropWanted() {
    for (const file of this.wanted) file.takeWanted();
  }

  /**
   * Fetches what has been read in vain. What has come is held, even if it fails.
   * @param {(file: RemoteFile, piece: Piece) => void} [arrived]
   */
  async fetchWanted(arrived) {
    const left = this.wanted.flatMap((file) => file.takeWanted().map((span) => ({ file, span })));
    /** @param {(typeof left)[0]} next */
    const fetchOne = async ({ file, span }) => {
      const piece = await file.fetch(span);
      if (!piece) return;
      this.#hasRanges ??= file.state === "ranged";
      arrived?.(file, piece);
    };
    while (this.#hasRanges === undefined && left.length) {
      await fetchOne(left.splice(0, 1)[0]);
      if (this.#hasRanges === false) return;
    }
    const work = async () => {
      for (let next = left.pop(); next; next = left.pop()) {
        await fetchOne(next).catch((error) => {
          left.length = 0;
          throw error;
        });
      }
    };
    const results = await Promise.allSettled(Array.from({ length: Math.min(AT_ONCE, left.length) }, work));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }

  /**
   * Call it after a question. The module has its own copies of whole files, and a cache of blocks.
   * @returns {boolean} whether it has let go of all pieces too
   */
  tidy() {
    const files = [...this.#files.values()];
    for (const file of files) if (file.state === "whole") file.empty();
    const isFull = files.reduce((sum, { held }) => sum + held, 0) > MOST_HELD;
    if (isFull) files.forEach((file) => file.empty());
    return isFull;
  }
}
