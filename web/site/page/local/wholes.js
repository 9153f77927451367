// In a worker: the files that are read whole, from the blobs that the page hands over.

/** @import { Ranged, Reader } from "../instance.js" */
/** @import { Given } from "./lane.js" */

import { COMING } from "../instance.js";

/** The module keeps a copy of a file that it is given. A larger one is read from its blob, block by block. */
const LARGE_BYTES = 4e6;

export class Wholes {
  /** @type {Map<string, Blob | undefined>} */
  #blobs = new Map();
  /** The file that was read last.
   * @type {ArrayBuffer | undefined} */
  #lent;
  /** The files that this question has asked for, and that have not been handed over.
   * @type {Set<string>} */
  wanted = new Set();
  /** Those among them that were handed over, but can no longer be read.
   * @type {Set<string>} */
  lost = new Set();

  /**
   * Call it before each question.
   * @param {Given} given
   * @returns {boolean} whether one of them replaces a file that the module may have open
   */
  begin(given) {
    const replaces = given.some(([path]) => this.#blobs.get(path));
    for (const [path, blob] of given) this.#blobs.set(path, blob);
    this.wanted.clear();
    this.lost.clear();
    return replaces;
  }

  /** @type {Reader} */
  read = (path) => {
    const blob = this.#blobs.get(path);
    if (blob && blob.size > LARGE_BYTES) return this.#inSlices(path, blob);
    const bytes = blob && this.#bytesOf(path, blob);
    if (!bytes) this.wanted.add(path);
    return bytes ?? COMING;
  };

  /** @type {(path: string, blob: Blob) => Ranged} */
  #inSlices = (path, blob) => ({ size: blob.size, read: (span) => this.#bytesOf(path, blob.slice(...span)) });

  /**
   * @param {string} path
   * @param {Blob} blob
   */
  #bytesOf(path, blob) {
    this.release();
    try {
      this.#lent = new FileReaderSync().readAsArrayBuffer(blob);
      return new Uint8Array(this.#lent);
    } catch {
      // The browser has cleared its storage.
      this.lost.add(path);
      this.wanted.add(path);
      return undefined;
    }
  }

  /** Frees what the module has copied. The garbage collector is so slow that memory use would double. */
  release() {
    this.#lent?.transfer(0);
    this.#lent = undefined;
  }
}
