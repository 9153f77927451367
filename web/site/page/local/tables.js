// The tables of this site: which there are, which are at hand, and how to get the others.

/** @import { Listed } from "./download.js" */

import { DownloadError, hasHash } from "./download.js";
import { Keeper } from "./keeper.js";
import { Queue } from "./queue.js";

/** A folder of at most this size is a small game, whose lines run through most of its tables. */
const SMALL_BYTES = 4e6;

/** @type {(files: Listed[]) => number} */
export const sizeOf = (files) => files.reduce((sum, { size }) => sum + size, 0);

/** `nine/7v6`, for `nine/7v6.merels`, its clock table, and each part of a pocket table.
 * @type {(file: Listed) => string} */
const tableOf = ({ path }) => path.split(".")[0];

/** @type {(file: Listed) => string} */
const folderOf = ({ path }) => path.split("/")[0];

/** Fires `change` at all progress, and `refused` when the host lacks a file as it is listed. */
export class Tables extends EventTarget {
  /** @type {Listed[]} */
  files = [];
  /** The files that have been opened on this visit, by path.
   * @type {Map<string, Blob>} */
  atHand = new Map();
  keeper = new Keeper();
  /** @type {Map<Listed, Promise<DownloadError | undefined>>} */
  #coming = new Map();
  /** The files that each question waits for.
   * @type {Set<Listed[]>} */
  #awaited = new Set();
  /** The files whose download failed. They are tried again only for a question that waits for them.
   * @type {Set<Listed>} */
  #failed = new Set();
  #changed = () => void this.dispatchEvent(new Event("change"));
  queue = new Queue((file) => [...this.#awaited].some((files) => files.includes(file)), this.#changed);

  constructor() {
    super();
    addEventListener("online", () => this.#failed.clear());
  }

  /** @param {Listed[]} files */
  async open(files) {
    await this.keeper.open(files);
    this.files = files;
    this.#changed();
  }

  /** Whether it can be had without the network.
   * @param {Listed} file */
  isHere(file) {
    return this.atHand.has(file.path) || this.keeper.has(file);
  }

  /** The files of these tables, in their order.
   * @param {string[]} tables */
  partsOf(tables) {
    return [...new Set(tables)].flatMap((table) => this.files.filter((file) => tableOf(file) === table));
  }

  /**
   * Gets files that a question has wanted. Those that it is likely to want next come along where that costs little,
   * and otherwise in the background.
   * @param {Listed[]} wanted
   * @param {AbortSignal} [signal] leaves them to the background
   * @returns {Promise<[Listed, DownloadError][]>} those that could not be had
   */
  async need(wanted, signal) {
    const folders = [...new Set(wanted.map(folderOf))].map((name) => this.files.filter((f) => folderOf(f) === name));
    const smallGames = folders.filter((files) => sizeOf(files) <= SMALL_BYTES).flat();
    const along = [...smallGames, ...folders.flat().filter((file) => this.keeper.has(file))];
    const files = [...wanted, ...along.filter((file) => !this.#failed.has(file))];
    const release = () => {
      if (this.#awaited.delete(files)) this.queue.advance();
    };
    this.#awaited.add(files);
    signal?.addEventListener("abort", release);
    const fetching = files.map((file) => this.get(file));
    this.queue.advance();
    this.prefetch(this.partsOf(wanted.map(tableOf)));
    const errors = await Promise.all(fetching);
    release();
    return wanted.flatMap((file, index) => (errors[index] ? [[file, errors[index]]] : []));
  }

  /** @param {Listed[]} files are got in the background, unless the user has asked the browser to save data */
  prefetch(files) {
    const savesData = /** @type {{ connection?: { saveData: boolean } }} */ (navigator).connection?.saveData;
    for (const file of files) {
      if (this.keeper.has(file) || !(savesData || this.#failed.has(file))) this.get(file);
    }
  }

  /**
   * Brings a file to hand, or gives the reason why it could not.
   * @param {Listed} file
   */
  get(file) {
    if (this.atHand.has(file.path)) return Promise.resolve(undefined);
    const coming = this.#coming.get(file) ?? this.#load(file);
    this.#coming.set(file, coming);
    return coming;
  }

  /** @param {Listed} file */
  async #load(file) {
    try {
      let blob = await this.keeper.get(file);
      blob ??= await this.keeper.put(file, await this.queue.fetch(file));
      this.atHand.set(file.path, blob);
      return undefined;
    } catch (error) {
      if (!(error instanceof DownloadError)) throw error;
      this.#failed.add(file);
      if (!error.unreachable) this.dispatchEvent(new Event("refused"));
      return error;
    } finally {
      this.#coming.delete(file);
      this.#changed();
    }
  }

  /**
   * Hashes the files at hand again, and removes those that fail. Call it when a table's own checksums have failed.
   * @param {Listed[]} files
   * @returns {Promise<Listed[]>} those that were at hand and damaged
   */
  async removeDamaged(files) {
    const damaged = [];
    for (const file of files) {
      const blob = this.atHand.get(file.path);
      const isSound = blob?.arrayBuffer().then((bytes) => hasHash(bytes, file));
      if (isSound && !(await isSound.catch(() => false))) damaged.push(file);
    }
    await this.remove(damaged);
    return damaged;
  }

  /** @param {Listed[]} files */
  async remove(files) {
    for (const { path } of files) this.atHand.delete(path);
    await Promise.all(files.map((file) => this.keeper.remove(file)));
    this.#changed();
  }
}
