// One request to a host, which may fail, stall or be out of reach.

/** A request is given up once nothing has come for this long. */
const STALL_MS = 10_000;
/** The wait before each further attempt. */
const RETRY_MS = [200, 1500];
/** A longer body is read in chunks, so that a slow one is not taken for stalled. */
const SHORT_BYTES = 32_000;

/** The host does not give a file. */
export class HostError extends Error {
  /**
   * @param {string} path of the file
   * @param {number} status of the reply, or 0 if none came
   * @param {ErrorOptions} [options]
   */
  constructor(path, status, options) {
    super(status ? `the host answered ${status} for ${path}` : `the connection failed for ${path}`, options);
    this.path = path;
    this.status = status;
  }
}

/**
 * @typedef {object} Asking
 * @property {string} path names the file in an error
 * @property {RequestInit} [init]
 * @property {(bytes: number) => void} [heard] is told of each part of the body
 * @property {(response: Response) => boolean} [skipsBody]
 */

/** When any request last heard from its host. A browser queues requests, so one alone may be silent for long. */
let lastHeard = 0;

/** A signal that aborts at a stall, and the way to stop watching. */
function watchForStall() {
  const stalled = new AbortController();
  const began = performance.now();
  const look = () => {
    const left = Math.max(began, lastHeard) + STALL_MS - performance.now();
    if (left > 0) timer = setTimeout(look, left);
    else stalled.abort();
  };
  let timer = setTimeout(look, STALL_MS);
  return { signal: stalled.signal, stop: () => clearTimeout(timer) };
}

/** @type {(response: Response, heard: (bytes: number) => void) => Promise<ArrayBuffer>} */
async function bodyOf(response, heard) {
  if (Number(response.headers.get("Content-Length") ?? Infinity) <= SHORT_BYTES) {
    const body = await response.arrayBuffer();
    heard(body.byteLength);
    return body;
  }
  const counter = new TransformStream({
    transform(chunk, controller) {
      heard(chunk.length);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).arrayBuffer();
}

/** One attempt at `request`.
 * @type {(url: URL | string, asking: Asking) => Promise<{ response: Response, bytes: Uint8Array<ArrayBuffer> }>} */
export async function requestOnce(url, { path, init, heard, skipsBody }) {
  const { signal, stop } = watchForStall();
  /** @param {number} bytes */
  const note = (bytes) => {
    lastHeard = performance.now();
    heard?.(bytes);
  };
  try {
    // Through a browser's cache, the requests for one file would wait for each other.
    const response = await fetch(url, { cache: "no-store", ...init, signal });
    if (response.status >= 500 || response.status === 429) throw new HostError(path, response.status);
    if (!skipsBody?.(response)) return { response, bytes: new Uint8Array(await bodyOf(response, note)) };
    await response.body?.cancel();
    return { response, bytes: new Uint8Array() };
  } catch (cause) {
    throw cause instanceof HostError ? cause : new HostError(path, 0, { cause });
  } finally {
    stop();
  }
}

/**
 * A reply and its body. It is asked for again if the connection or the host fails.
 * @type {typeof requestOnce}
 * @throws {HostError}
 */
export async function request(url, asking) {
  for (const wait of RETRY_MS) {
    try {
      return await requestOnce(url, asking);
    } catch (error) {
      if (globalThis.navigator?.onLine === false) throw error;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
  return requestOnce(url, asking);
}
