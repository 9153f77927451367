// The pieces of files that outlast the page, in the browser's database. Nothing here fails: what cannot be kept is only
// fetched again on the next visit.
//
// A record has what one round of requests brought of one file. Its key names that file by its hash, so the pieces of
// two releases never meet.

/** @import { Listed } from "../listed.js" */
/** @import { Piece } from "../pieces.js" */
/** @import { Trouble } from "./keeper.js" */

import { STORAGE, troubleOf } from "./keeper.js";

/** Beyond this, the oldest pieces make room. It holds a dozen games or more. */
const MOST_BYTES = 100e6;
const STORE = "pieces";

/** Its time has a random fraction, which tells two records of one moment apart.
 * @typedef {[hash: string, time: number, bytes: number]} Key */
/** The pieces, end to end. Many small arrays would be slow to store.
 * @typedef {{ starts: number[], lengths: number[], bytes: Uint8Array }} Packed */

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {(pieces: Piece[]) => Packed} */
function packed(pieces) {
  const lengths = pieces.map(({ bytes }) => bytes.length);
  const bytes = new Uint8Array(lengths.reduce((sum, length) => sum + length, 0));
  let end = 0;
  for (const piece of pieces) {
    bytes.set(piece.bytes, end);
    end += piece.bytes.length;
  }
  return { starts: pieces.map(({ start }) => start), lengths, bytes };
}

/** @type {(record: Packed) => Piece[]} */
function unpacked({ starts, lengths, bytes }) {
  let end = 0;
  return starts.map((start, index) => {
    end += lengths[index];
    return { start, bytes: bytes.subarray(end - lengths[index], end) };
  });
}

export class Blocks {
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  /** The records that have not been handed out.
   * @type {Key[]} */
  #unread = [];
  /** The keys of the others, as text.
   * @type {Set<string>} */
  #read = new Set();
  /** The bytes of all records, when they were last counted. */
  bytes = 0;
  /** @type {Trouble | undefined} */
  trouble;

  /**
   * Runs `work` in one transaction, and gives its result if that has succeeded.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => T} work
   * @returns {Promise<Awaited<T> | undefined>}
   */
  async #transact(mode, work) {
    try {
      if (!this.#database) {
        const opening = indexedDB.open(STORAGE);
        opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
        this.#database = resultOf(opening);
      }
      const transaction = (await this.#database).transaction(STORE, mode, { durability: "relaxed" });
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const [result] = await Promise.all([work(transaction.objectStore(STORE)), ended]);
      return result;
    } catch (error) {
      this.trouble = troubleOf(error);
      // The browser closes a database when it clears it.
      this.#database = undefined;
      return undefined;
    }
  }

  /**
   * Finds what is kept, since others add to it too. Deletes the pieces of other `files` than these, and the oldest of
   * too many.
   * @param {Listed[]} files
   */
  async look(files) {
    const keys = /** @type {Key[]} */ (
      (await this.#transact("readonly", (store) => resultOf(store.getAllKeys()))) ?? []
    );
    const hashes = new Set(files.map(({ hash }) => hash));
    /** @type {Key[]} */
    const unwanted = [];
    this.#unread = [];
    this.bytes = 0;
    for (const key of keys.sort(([, one], [, other]) => other - one)) {
      const [hash, , bytes] = key;
      if (!hashes.has(hash) || this.bytes + bytes > MOST_BYTES) {
        unwanted.push(key);
        continue;
      }
      this.bytes += bytes;
      if (!this.#read.has(String(key))) this.#unread.push(key);
    }
    if (unwanted.length) await this.#transact("readwrite", (store) => unwanted.forEach((key) => store.delete(key)));
  }

  /** The pieces of `file` that have been found, and not handed out yet.
   * @param {Listed} file */
  async take(file) {
    const keys = this.#unread.filter(([hash]) => hash === file.hash);
    if (!keys.length) return [];
    this.#unread = this.#unread.filter(([hash]) => hash !== file.hash);
    for (const key of keys) this.#read.add(String(key));
    /** @type {(Packed | undefined)[] | undefined} */
    const records = await this.#transact("readonly", (store) =>
      Promise.all(keys.map((key) => resultOf(store.get(key)))),
    );
    return (records ?? []).flatMap((record) => (record ? unpacked(record) : []));
  }

  /** Has all pieces handed out again, after the next `look`. */
  forgetTaken() {
    this.#read.clear();
  }

  /** @param {Map<Listed, Piece[]>} arrivals which count as handed out */
  async add(arrivals) {
    await this.#transact("readwrite", (store) => {
      for (const [{ hash }, pieces] of arrivals) {
        const record = packed(pieces);
        const key = [hash, Date.now() + Math.random(), record.bytes.length];
        this.#read.add(String(key));
        store.put(record, key);
      }
    });
  }

  /** @param {Listed} file */
  async remove({ hash }) {
    await this.#transact("readwrite", (store) => store.delete(IDBKeyRange.bound([hash], [hash, Infinity])));
  }

  async clear() {
    await this.#transact("readwrite", (store) => store.clear());
    this.bytes = 0;
  }
}
