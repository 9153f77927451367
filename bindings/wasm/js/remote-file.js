// One table's file on a host: what has come of it, and what the module wants next.

/** @import { Span } from "./pieces.js" */

import { Pieces, joined } from "./pieces.js";

/** The first request takes this much. That is all of the smallest tables, and tells the length of any header. */
const HEAD_BYTES = 8000;
/** A store that may not list its files, as S3 by default, answers 403 for one that it lacks. */
const ABSENT = [403, 404, 410];
/** Every table begins with this byte, and no page does. */
const FIRST_BYTE = 0x89;
/** The wait before each further attempt. */
const RETRY_MS = [200, 1500];

/** What has come of a file does not fit what the host has now. */
export class ChangedError extends Error {}

/**
 * A reply and its body. It is asked for again if the connection or the host fails.
 * @type {(url: URL, init: RequestInit) => Promise<{ response: Response, bytes: Uint8Array }>}
 */
async function request(url, init) {
  const attempt = async () => {
    // Through a browser's cache, the requests for one file would wait for each other.
    const response = await fetch(url, { ...init, cache: "no-store" });
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (response.status >= 500 || response.status === 429) throw new Error(`${url} answered ${response.status}`);
    return { response, bytes };
  };
  for (const wait of RETRY_MS) {
    try {
      return await attempt();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
  return attempt();
}

export class RemoteFile {
  #url;
  #pieces = new Pieces();
  /** @type {Span[]} */
  #wanted = [];
  /** @type {"unknown" | "missing" | "whole" | "ranged"} */
  state = "unknown";
  size = 0;
  /** The bytes that it holds. */
  held = 0;

  /** @param {URL} url */
  constructor(url) {
    this.#url = url;
  }

  get isWanted() {
    return this.#wanted.length > 0;
  }

  /** These bytes, if they have come. If not, they are wanted.
   * @param {Span} span */
  read(span) {
    if (span[0] === span[1]) return new Uint8Array();
    const bytes = this.#pieces.get(span);
    if (!bytes) this.#wanted.push(span);
    return bytes;
  }

  /** Asks whether it is there, and how long it is. */
  wantHead() {
    this.#wanted = [[0, HEAD_BYTES]];
  }

  /** The spans to fetch. They are then no longer wanted, unless they are read again. */
  takeWanted() {
    return joined(this.#wanted.splice(0));
  }

  /** Frees what has come. It is fetched again if it is read. */
  empty() {
    this.#pieces = new Pieces();
    this.held = 0;
    if (this.state === "whole") this.state = "unknown";
  }

  /**
   * @param {Span} span
   * @throws {ChangedError}
   */
  async fetch([start, end]) {
    const { response, bytes } = await request(this.#url, { headers: { Range: `bytes=${start}-${end - 1}` } });
    const isFirst = this.state === "unknown";
    // Some hosts send their index page for any path that they lack.
    const isPage = response.headers.get("Content-Type")?.startsWith("text/html") && bytes[0] !== FIRST_BYTE;
    if (isFirst && (ABSENT.includes(response.status) || (response.ok && isPage))) {
      this.state = "missing";
      return;
    }
    const isGone = ABSENT.includes(response.status) || response.status === 416;
    if (!response.ok && !isGone) throw new Error(`${this.#url} answered ${response.status}`);

    const isPart = response.status === 206;
    if (isFirst && response.ok) {
      this.size = isPart ? await this.#sizeBy(response) : bytes.length;
      this.state = isPart ? "ranged" : "whole";
    }
    const expected = isPart ? Math.min(end, this.size) - start : this.size;
    if (isGone || bytes.length !== expected) throw new ChangedError(`${this.#url} has changed, or is cut short`);
    this.#pieces.add(isPart ? start : 0, bytes);
    this.held += bytes.length;
  }

  /** The file's length, from a `response` with a part of it.
   * @param {Response} response */
  async #sizeBy(response) {
    const told = Number(response.headers.get("Content-Range")?.split("/")[1]);
    if (told) return told;
    // Another origin's host may hide that header from a page, but not this one.
    const { response: head } = await request(this.#url, { method: "HEAD", headers: { Range: "bytes=0-" } });
    const size = Number(head.headers.get("Content-Length"));
    if (!head.ok || !size) throw new Error(`${this.#url} does not tell its length`);
    return size;
  }
}
