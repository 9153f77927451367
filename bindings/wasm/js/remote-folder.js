// A folder of tables on a host. It gathers what a pass of the module wants, and fetches that together.

/** @import { Reader } from "./instance.js" */

import { COMING, PENDING } from "./instance.js";
import { RemoteFile } from "./remote-file.js";

/** The requests that are on their way at once. Chromium refuses a few thousand. */
const AT_ONCE = 400;
/** Between questions, no more than this is kept. A game takes a tenth of it. */
const MOST_HELD = 64e6;

export class RemoteFolder {
  #url;
  /** @type {Map<string, RemoteFile>} */
  #files = new Map();
  /** Whether the host sends a part of a file when asked for one. Its first file tells.
   * @type {boolean | undefined} */
  #hasRanges;

  /** @param {URL} url */
  constructor(url) {
    this.#url = new URL(url);
    this.#url.pathname = this.#url.pathname.replace(/\/?$/, "/");
  }

  /** @type {Reader} */
  read = (path) => {
    // Some hosts take a plus for a blank.
    const file = this.#files.get(path) ?? new RemoteFile(new URL(path.replaceAll("+", "%2B"), this.#url));
    this.#files.set(path, file);
    if (file.state === "missing") return undefined;
    if (file.state === "whole") return file.read([0, file.size]);
    if (file.state === "ranged") return file.isWanted ? PENDING : file;
    file.wantHead();
    // A whole file costs too much to be fetched on the strength of a guess.
    return this.#hasRanges === false ? COMING : PENDING;
  };

  get isWanted() {
    return [...this.#files.values()].some((file) => file.isWanted);
  }

  /** Fetches what has been read in vain. What has come is kept, even if it fails. */
  async fetchWanted() {
    const left = [...this.#files.values()].flatMap((file) => file.takeWanted().map((span) => ({ file, span })));
    while (this.#hasRanges === undefined && left.length) {
      const [{ file, span }] = left.splice(0, 1);
      await file.fetch(span);
      if (file.state !== "missing") this.#hasRanges = file.state === "ranged";
      if (this.#hasRanges === false) return;
    }
    const work = async () => {
      for (let next = left.pop(); next; next = left.pop()) {
        await next.file.fetch(next.span).catch((error) => {
          left.length = 0;
          throw error;
        });
      }
    };
    const results = await Promise.allSettled(Array.from({ length: Math.min(AT_ONCE, left.length) }, work));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }

  /** Call it after a question. The module has its own copies of whole files, and a cache of blocks. */
  tidy() {
    const files = [...this.#files.values()];
    for (const file of files) if (file.state === "whole") file.empty();
    if (files.reduce((sum, { held }) => sum + held, 0) > MOST_HELD) files.forEach((file) => file.empty());
  }

  /** Forgets every file. A module that has opened them must go too. */
  forget() {
    this.#files.clear();
  }
}
