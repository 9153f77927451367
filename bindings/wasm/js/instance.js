// One instance of the module, and the host's side of the boundary that `src/host.rs` describes.

/** @import { Span } from "./pieces.js" */

/** What a `Reader` gives for a file that it will have later, whole. */
export const COMING = Symbol("coming");
/** What it gives for a file that it fetches in ranges, while too few have come to open it. */
export const PENDING = Symbol("pending");

/** A file that is fetched in ranges. `read` gives nothing for bytes that have not come.
 * @typedef {{ size: number, read: (span: Span) => Uint8Array | undefined }} Ranged */

/** Gives a table's file, by a path such as `nine/4v4.merels`, or nothing if there is no such file.
 * @typedef {(path: string) => Uint8Array | Ranged | typeof COMING | typeof PENDING | undefined} Reader */

/** The results of `open`, as `src/host.rs` numbers them. */
const OPENED = { missing: 0, whole: 1, coming: 2, ranged: 3, pending: 4 };

/**
 * @typedef {object} Reply
 * @property {any} [answer]
 * @property {string} [error] the message, if there is no answer
 * @property {boolean} [found] false if the coach has nothing of the kind that was asked for
 * @property {"missing" | "damaged" | null} table what is wrong with the table that `error` or `answer.missing` names
 * @property {string | null} [file] the path of that table, if it is damaged
 * @property {boolean} final false if a file that is coming may change the reply. A pass that has read a range in vain
 *   has neither an answer nor an error
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Instance {
  #module;
  #words;
  #read;
  /** @type {{ memory: WebAssembly.Memory, ask: (...lengths: number[]) => void } | undefined} */
  #exports;
  /** The bytes whose lengths the module has been told.
   * @type {Uint8Array[]} */
  #offered = [];
  #reply = "";
  /** The length of the file that was opened last. */
  #size = 0;
  /** @type {Map<string, Ranged>} */
  #ranged = new Map();
  /** What `read` has thrown. It must not unwind through the module.
   * @type {unknown[]} */
  #thrown = [];

  /**
   * @param {WebAssembly.Module} module
   * @param {(id: string, variables: any) => string} words gives the text of an entry of the catalogue
   * @param {Reader} read
   */
  constructor(module, words, read) {
    this.#module = module;
    this.#words = words;
    this.#read = read;
  }

  /** The memory that it takes, most of which is the files that it has read. */
  get bytes() {
    return this.#exports?.memory.buffer.byteLength ?? 0;
  }

  /** Makes the next question start without any file open. */
  reset() {
    this.#exports = undefined;
  }

  /**
   * @param {string} route as in the HTTP API
   * @param {object} fields
   * @param {Uint8Array} [record]
   * @returns {Promise<Reply>}
   */
  async ask(route, fields, record = new Uint8Array()) {
    const exports = this.#exports ?? (await this.#instantiate());
    this.#offered = [encoder.encode(route), encoder.encode(JSON.stringify(fields)), record];
    this.#thrown = [];
    // If the instance traps, as it does when memory runs out, it cannot be used again. So it is kept only on success.
    this.#exports = undefined;
    exports.ask(...this.#offered.map(({ length }) => length));
    this.#exports = exports;
    if (this.#thrown.length) throw this.#thrown[0];
    return JSON.parse(this.#reply);
  }

  /**
   * As `ask`, but gives nothing if the question `wantsMore`: if it has read ranges that have not come.
   * @param {Parameters<Instance["ask"]>} question
   * @param {() => boolean} wantsMore
   */
  async pass(question, wantsMore) {
    try {
      const reply = await this.ask(...question);
      return wantsMore() ? undefined : reply;
    } catch (error) {
      // Guesses may contradict each other as true tables never do, and so stop the module. Such a pass is void anyway.
      if (error instanceof WebAssembly.RuntimeError && wantsMore()) return undefined;
      throw error;
    }
  }

  async #instantiate() {
    /** @type {(start: number, length?: number) => Uint8Array} */
    const bytesAt = (start, length) => new Uint8Array(exports.memory.buffer, start >>> 0, length);
    /** @type {Record<string, (...numbers: number[]) => unknown>} */
    const host = {
      open: (start, length) => this.#open(decoder.decode(bytesAt(start, length))),
      size: () => this.#size,
      range: (start, length, first, end) => this.#range(decoder.decode(bytesAt(start, length)), [first, end]),
      fill: (start) => bytesAt(start).set(this.#offered.shift() ?? []),
      reply: (start, length) => (this.#reply = decoder.decode(bytesAt(start, length))),
      word: (start, length) => this.#word(JSON.parse(decoder.decode(bytesAt(start, length)))),
      now: () => performance.now(),
      random: () => Math.random() * 2 ** 32,
    };
    /** @type {any} */
    const { exports } = await WebAssembly.instantiate(this.#module, { host });
    return exports;
  }

  /** @param {[string, object]} entry its name and its variables */
  #word([id, variables]) {
    const text = encoder.encode(this.#words(id, variables));
    this.#offered.push(text);
    return text.length;
  }

  /** @param {string} path */
  #open(path) {
    try {
      const file = this.#read(path);
      if (file === undefined) return OPENED.missing;
      if (file === COMING) return OPENED.coming;
      if (file === PENDING) return OPENED.pending;
      if (file instanceof Uint8Array) {
        this.#size = file.length;
        this.#offered.push(file);
        return OPENED.whole;
      }
      this.#size = file.size;
      this.#ranged.set(path, file);
      return OPENED.ranged;
    } catch (error) {
      this.#thrown.push(error);
      return OPENED.missing;
    }
  }

  /**
   * @param {string} path
   * @param {Span} span
   */
  #range(path, span) {
    const bytes = this.#ranged.get(path)?.read(span);
    if (bytes) this.#offered.push(bytes);
    return bytes ? 1 : 0;
  }
}
