// The tables that outlast the page, in the browser's cache storage. Nothing here fails: what cannot be kept is only
// fetched again on the next visit.

/** @import { Listed } from "./download.js" */

import { urlOf } from "./download.js";

/** Several sites may share an origin, and with it the storage. */
const NAME = `merels tables ${new URL(".", location.href).pathname}`;

export class Keeper {
  /** @type {Cache | undefined} */
  #cache;
  /** @type {Set<Listed>} */
  #kept = new Set();
  /** Why the last file could not be kept.
   * @type {"full" | "refused" | undefined} */
  trouble;

  /**
   * Finds what is kept, and deletes what only earlier releases had.
   * @param {Listed[]} files
   */
  async open(files) {
    try {
      const cache = await caches.open(NAME);
      const current = new Set(files.map(urlOf));
      const urls = (await cache.keys()).map(({ url }) => url);
      await Promise.all(urls.filter((url) => !current.has(url)).map((url) => cache.delete(url)));
      this.#cache = cache;
      this.#kept = new Set(files.filter((file) => urls.includes(urlOf(file))));
    } catch {
      this.trouble = "refused";
    }
  }

  /** @param {Listed} file */
  has(file) {
    return this.#kept.has(file);
  }

  /**
   * The file, unless it is not kept. Another tab may have kept it, or removed it.
   * @param {Listed} file
   */
  async get(file) {
    const blob = await this.#find(file);
    if (blob?.size === file.size) {
      this.#kept.add(file);
      return blob;
    }
    await this.remove(file);
    return undefined;
  }

  /**
   * Gives the copy to use. One that is kept lies on disk, and takes no memory.
   * @param {Listed} file
   * @param {Blob} blob
   */
  async put(file, blob) {
    if (!this.#cache) return blob;
    try {
      await this.#cache.put(urlOf(file), new Response(blob));
      this.#kept.add(file);
      return (await this.#find(file)) ?? blob;
    } catch (error) {
      this.trouble = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
      return blob;
    }
  }

  /** @param {Listed} file */
  async remove(file) {
    this.#kept.delete(file);
    await this.#cache?.delete(urlOf(file)).catch(() => {});
  }

  /** @param {Listed} file */
  async #find(file) {
    const found = this.#cache?.match(urlOf(file)).then((response) => response?.blob());
    return found?.catch(() => undefined);
  }
}
