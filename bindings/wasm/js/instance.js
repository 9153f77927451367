// One instance of the module, and the host's side of the boundary that `src/host.rs` describes.

/** What a `Reader` gives for a file that it will have later. */
export const COMING = Symbol("coming");

/** Gives the bytes of a table's file, by a path such as `nine/4v4.merels`, or nothing if there is no such file.
 * @typedef {(path: string) => Uint8Array | typeof COMING | undefined} Reader */

/**
 * @typedef {object} Reply
 * @property {any} [answer]
 * @property {string} [error] the message, if there is no answer
 * @property {"missing" | "damaged" | null} table what is wrong with the table that `error` or `answer.missing` names
 * @property {boolean} final false if a file that is coming may change the reply
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Instance {
  #module;
  #read;
  /** @type {{ memory: WebAssembly.Memory, ask: (...lengths: number[]) => void } | undefined} */
  #exports;
  /** The bytes whose lengths the module has been told.
   * @type {Uint8Array[]} */
  #offered = [];
  #reply = "";
  /** What `read` has thrown. It must not unwind through the module.
   * @type {unknown[]} */
  #thrown = [];

  /**
   * @param {WebAssembly.Module} module
   * @param {Reader} read
   */
  constructor(module, read) {
    this.#module = module;
    this.#read = read;
  }

  /** The memory that it takes, most of which is the files that it has read. */
  get bytes() {
    return this.#exports?.memory.buffer.byteLength ?? 0;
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

  async #instantiate() {
    /** @type {(start: number, length?: number) => Uint8Array} */
    const bytesAt = (start, length) => new Uint8Array(exports.memory.buffer, start >>> 0, length);
    /** @type {Record<string, (...numbers: number[]) => unknown>} */
    const host = {
      open: (start, length) => this.#open(decoder.decode(bytesAt(start, length))),
      fill: (start) => bytesAt(start).set(this.#offered.shift() ?? []),
      reply: (start, length) => (this.#reply = decoder.decode(bytesAt(start, length))),
      now: () => performance.now(),
      random: () => Math.random() * 2 ** 32,
    };
    /** @type {any} */
    const { exports } = await WebAssembly.instantiate(this.#module, { host });
    return exports;
  }

  /** @param {string} path */
  #open(path) {
    try {
      const file = this.#read(path);
      if (!(file instanceof Uint8Array)) return file === COMING ? -2 : -1;
      this.#offered.push(file);
      return file.length;
    } catch (error) {
      this.#thrown.push(error);
      return -1;
    }
  }
}
