// One table's file on a host: what has come of it, and what the module wants next.

/** @import { Listed } from "./listed.js" */
/** @import { Piece, Span } from "./pieces.js" */

import { urlOf } from "./listed.js";
import { Pieces, joined } from "./pieces.js";
import { HostError, request } from "./request.js";

/** The first request takes this much. That is all of the smallest tables, and tells the length of any header. */
const HEAD_BYTES = 8000;
/** A listed file of up to this size beyond its header comes in one request, which saves two round trips. */
const SMALL_BYTES = 24_000;
const SHORT_INDEX_BYTES = 100_000;
/** A store that may not list its files, as S3 by default, answers 403 for one that it lacks. */
const ABSENT = [403, 404, 410];
/** Every table begins with this byte, and no page does. */
const FIRST_BYTE = 0x89;

/** What the host sends of a file does not fit the list, or what has come before. */
export class ChangedError extends Error {
  /** @param {string} path */
  constructor(path) {
    super(`the host's copy of ${path} is damaged, or of another release`);
    this.path = path;
  }
}

/** The host sends only whole files, and the reader has said that he takes none. */
export class NoRangesError extends Error {}

/**
 * @typedef {object} Manner how files are fetched
 * @property {boolean} [refusesWhole] whether to throw a `NoRangesError`, and not to read a file that comes whole
 * @property {(bytes: number) => void} [heard] is told of all that comes
 */

/** The file's length, if a `response` with a part of it tells. Another origin's host may hide that from a page.
 * @type {(response: Response) => number | undefined} */
const lengthIn = (response) => Number(response.headers.get("Content-Range")?.split("/")[1]) || undefined;

export class RemoteFile {
  #url;
  #manner;
  #pieces = new Pieces();
  /** @type {Span[]} */
  #wanted = [];
  /** @type {"unknown" | "missing" | "whole" | "ranged"} */
  state = "unknown";
  /** The bytes that it holds. */
  held = 0;

  /**
   * @param {URL} folder
   * @param {string} path
   * @param {Listed | undefined} listed
   * @param {Manner} manner
   */
  constructor(folder, path, listed, manner) {
    this.#url = urlOf(folder, path, listed?.hash);
    this.#manner = manner;
    this.path = path;
    this.listed = listed;
    this.size = listed?.size ?? 0;
  }

  get isWanted() {
    return this.#wanted.length > 0;
  }

  /** What is fetched of it first.
   * @returns {Span} */
  get #head() {
    if (!this.listed) return [0, HEAD_BYTES];
    const { size, head } = this.listed;
    return [0, size <= head + SMALL_BYTES ? size : head];
  }

  /** These bytes, if they have come. If not, they are wanted.
   * @param {Span} span */
  read(span) {
    if (span[0] === span[1]) return new Uint8Array();
    const bytes = this.#pieces.get(span);
    if (!bytes) this.#wanted.push(span);
    return bytes;
  }

  /** Asks whether it is there, and for its header. */
  wantHead() {
    this.#wanted = [this.#head];
  }

  /** If its header is wanted, wants its index too, unless that is so long that a game would read little of it. */
  wantIndexToo() {
    const { head = 0, index = Infinity } = this.listed ?? {};
    if (this.isWanted && index <= SHORT_INDEX_BYTES) this.#wanted.push([head, head + index]);
  }

  /** The spans to fetch. They are then no longer wanted, unless they are read again. */
  takeWanted() {
    return joined(this.#wanted.splice(0));
  }

  /** Takes a piece of a listed file that was fetched on an earlier visit.
   * @param {Piece} piece */
  restore(piece) {
    this.#add(piece);
    if (this.state === "unknown" && this.#pieces.get(this.#head)) this.state = "ranged";
  }

  /** @param {Piece} piece */
  #add({ start, bytes }) {
    this.#pieces.add(start, bytes);
    this.held += bytes.length;
  }

  /** Frees what has come. It is fetched again if it is read. */
  empty() {
    this.#pieces = new Pieces();
    this.held = 0;
    if (this.state === "whole") this.state = "unknown";
  }

  /**
   * @param {Span} span
   * @returns {Promise<Piece | undefined>} what has come, unless the file is missing
   * @throws {HostError | ChangedError | NoRangesError}
   */
  async fetch([start, end]) {
    const { path } = this;
    const { refusesWhole, heard } = this.#manner;
    const init = { headers: { Range: `bytes=${start}-${end - 1}` } };
    /** @param {Response} response */
    const skipsBody = ({ status }) => Boolean(refusesWhole) && status === 200;
    const { response, bytes } = await request(this.#url, { path, init, heard, skipsBody });
    const { status, headers } = response;

    const isGuess = this.state === "unknown" && !this.listed;
    // Some hosts send their index page for any path that they lack.
    const isPage = status === 200 && headers.get("Content-Type")?.startsWith("text/html") && bytes[0] !== FIRST_BYTE;
    if (isGuess && (ABSENT.includes(status) || isPage)) {
      this.state = "missing";
      return undefined;
    }
    if (isPage || status === 416) throw new ChangedError(path);
    if (!response.ok) throw new HostError(path, status);
    if (skipsBody(response)) throw new NoRangesError();

    const isPart = status === 206;
    const size = isPart ? lengthIn(response) : bytes.length;
    if (isGuess) this.size = size ?? (await this.#askForSize());
    const isAsLong = (size ?? this.size) === this.size;
    if (!isAsLong || (isPart && bytes.length !== Math.min(end, this.size) - start)) throw new ChangedError(path);
    if (this.state === "unknown") this.state = isPart ? "ranged" : "whole";
    const piece = { start: isPart ? start : 0, bytes };
    this.#add(piece);
    return piece;
  }

  /** No host hides the length of a reply. */
  async #askForSize() {
    const init = { method: "HEAD", headers: { Range: "bytes=0-" } };
    const { response } = await request(this.#url, { path: this.path, init });
    const size = Number(response.headers.get("Content-Length"));
    if (!response.ok || !size) throw new Error(`${this.#url} does not tell its length`);
    return size;
  }
}
