// The whole files that outlast the page, in the browser's cache storage. Nothing here fails: what cannot be kept is
// only fetched again on the next visit.
//
// A file of an earlier release is as true as its successor. So it stays, and serves, until that has come.

/** @import { Listed } from "../listed.js" */

import { TABLES, addressOf } from "./download.js";

/** Several sites may share an origin, and with it the storage. */
export const STORAGE = `merels tables ${new URL("..", TABLES).pathname}`;

/** Why something could not be stored.
 * @typedef {"full" | "refused"} Trouble */

/** @type {(error: unknown) => Trouble} */
export const troubleOf = (error) =>
  error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";

/** @type {(address: string) => string} */
const pathOf = (address) => decodeURIComponent(new URL(address).pathname.slice(TABLES.pathname.length));

export class Keeper {
  /** @type {Cache | undefined} */
  #cache;
  /** The address under which each path is kept.
   * @type {Map<string, string>} */
  #addresses = new Map();
  /** Why the last file could not be kept.
   * @type {Trouble | undefined} */
  trouble;

  /** Finds what is kept. Another tab may have changed that. */
  async open() {
    try {
      this.#cache = await caches.open(STORAGE);
      const requests = await this.#cache.keys();
      this.#addresses = new Map(requests.map(({ url }) => [pathOf(url), url]));
    } catch {
      this.trouble = "refused";
    }
  }

  /** Of all that is kept, of any release. */
  get paths() {
    return [...this.#addresses.keys()];
  }

  /** Whether it has the file of any release.
   * @param {string} path */
  hasAny(path) {
    return this.#addresses.has(path);
  }

  /** Whether it has this very file.
   * @param {Listed} file */
  has(file) {
    return this.#addresses.get(file.path) === addressOf(file);
  }

  /** The file, unless it is not kept after all.
   * @param {string} path */
  async get(path) {
    const address = this.#addresses.get(path);
    if (!address) return undefined;
    const found = this.#cache?.match(address).then((response) => response?.blob());
    const blob = await found?.catch(() => undefined);
    if (!blob) this.#addresses.delete(path);
    return blob;
  }

  /**
   * Gives the copy to use. One that is kept lies on disk, and takes no memory.
   * @param {Listed} file
   * @param {Blob} blob
   */
  async put(file, blob) {
    if (!this.#cache) return blob;
    const earlier = this.#addresses.get(file.path);
    const address = addressOf(file);
    try {
      await this.#cache.put(address, new Response(blob));
      this.#addresses.set(file.path, address);
      if (earlier && earlier !== address) await this.#cache.delete(earlier);
      return (await this.get(file.path)) ?? blob;
    } catch (error) {
      this.trouble = troubleOf(error);
      return blob;
    }
  }

  /** @param {string} path */
  async remove(path) {
    const address = this.#addresses.get(path);
    this.#addresses.delete(path);
    if (address) await this.#cache?.delete(address).catch(() => {});
  }
}
