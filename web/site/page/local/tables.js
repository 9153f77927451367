// The tables of this site: which there are, which are on this device, and how to get whole files.

/** @import { Listed } from "../listed.js" */
/** @import { Failure } from "./failure.js" */
/** @import { Trouble } from "./keeper.js" */

import { Blocks } from "./blocks.js";
import { download, hasHash } from "./download.js";
import { failureOf } from "./failure.js";
import { Keeper } from "./keeper.js";
import { offlineSet } from "./offline-set.js";

/** Fires `open` when its list has come, and `change` when what is on this device has changed. */
export class Tables extends EventTarget {
  /** @type {Listed[]} */
  files = [];
  /** Those of `files` that are kept for offline.
   * @type {Listed[]} */
  offline = [];
  /** @type {Map<string, Listed>} */
  #byPath = new Map();
  /** The whole files that have been opened on this visit, by path.
   * @type {Map<string, Blob>} */
  atHand = new Map();
  keeper = new Keeper();
  blocks = new Blocks();
  /** Why something that was fetched could not be kept.
   * @type {Trouble | undefined} */
  trouble;
  /** @type {Map<Listed, Promise<Failure | undefined>>} */
  #coming = new Map();

  /** @param {Listed[]} files */
  async open(files) {
    await this.keeper.open();
    this.files = files;
    this.offline = offlineSet(files);
    this.#byPath = new Map(files.map((file) => [file.path, file]));
    this.dispatchEvent(new Event("open"));
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} path */
  listed(path) {
    return this.#byPath.get(path);
  }

  /** The paths of the whole files that can be had without the network, in order. */
  get pathsHere() {
    return [...new Set([...this.keeper.paths, ...this.atHand.keys()])].sort();
  }

  /** Whether all that is kept for offline is on this device, if perhaps from an earlier release. */
  get isWhole() {
    return this.offline.every(({ path }) => this.keeper.hasAny(path));
  }

  /** The paths of the kept files that this release has changed, or no longer has. */
  get outdated() {
    return this.keeper.paths.filter((path) => {
      const file = this.listed(path);
      return !file || !this.keeper.has(file);
    });
  }

  /** @param {Trouble | undefined} trouble */
  noteTrouble(trouble) {
    if (!trouble || this.trouble) return;
    this.trouble = trouble;
    this.#changed();
  }

  /** Brings the kept files with these `paths` to hand.
   * @param {string[]} paths */
  async openKept(paths) {
    const open = async (/** @type {string} */ path) => {
      const blob = await this.keeper.get(path);
      if (blob && !this.atHand.has(path)) this.atHand.set(path, blob);
    };
    await Promise.all(paths.filter((path) => !this.atHand.has(path)).map(open));
  }

  /**
   * Fetches a file whole and keeps it, or gives the reason why it could not be fetched.
   * @param {Listed} file
   * @param {(bytes: number) => void} heard is told of each part that comes
   */
  fetch(file, heard) {
    const coming = this.#coming.get(file) ?? this.#fetch(file, heard);
    this.#coming.set(file, coming);
    return coming;
  }

  /** @type {(file: Listed, heard: (bytes: number) => void) => Promise<Failure | undefined>} */
  #fetch = async (file, heard) => {
    try {
      this.atHand.set(file.path, await this.keeper.put(file, await download(file, heard)));
      if (!this.keeper.has(file)) this.noteTrouble(this.keeper.trouble);
      return undefined;
    } catch (error) {
      return failureOf(error);
    } finally {
      this.#coming.delete(file);
      this.#changed();
    }
  };

  /** Whether this very file is kept, and still has its hash.
   * @param {Listed} file */
  async isKeptSound(file) {
    const blob = this.keeper.has(file) ? await this.keeper.get(file.path) : undefined;
    const isSound = blob?.arrayBuffer().then((bytes) => hasHash(bytes, file));
    return Boolean(await isSound?.catch(() => false));
  }

  /** @param {string[]} paths of whole files */
  async remove(paths) {
    for (const path of paths) this.atHand.delete(path);
    await Promise.all(paths.map((path) => this.keeper.remove(path)));
    this.#changed();
  }

  /** Counts again what is on this device, since workers and other tabs add to it. */
  async look() {
    if (this.files.length) await Promise.all([this.keeper.open(), this.blocks.look(this.files)]);
    this.#changed();
  }

  async removeAll() {
    await this.blocks.clear();
    await this.remove(this.pathsHere);
  }
}
