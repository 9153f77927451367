// Fetches a file of the site, whole and sound or not at all.

/** A table's file, as `site.json` lists it. `hash` is its SHA-256 in base64.
 * @typedef {{ path: string, size: number, hash: string }} Listed */

/** A connection that is silent for this long is given up. */
const STALL_MS = 20_000;
/** The wait before each further attempt. */
const RETRY_MS = [200, 1500];

export class DownloadError extends Error {
  /**
   * @param {string} message a clause, to go inside a sentence
   * @param {boolean} unreachable whether other files would fail as well
   */
  constructor(message, unreachable) {
    super(message);
    this.unreachable = unreachable;
  }
}

/** The hash tells releases apart in every cache. Some hosts would take a plus for a blank.
 * @type {(file: Listed) => string} */
export const urlOf = ({ path, hash }) =>
  new URL(`tables/${path.replaceAll("+", "%2B")}?${encodeURIComponent(hash)}`, location.href).href;

/** @type {(bytes: ArrayBuffer, file: Listed) => Promise<boolean>} */
export async function hasHash(bytes, { hash }) {
  // Browsers offer no hashing on plain HTTP. The tables' own checksums then find any damage, as it is read.
  if (!crypto.subtle) return true;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return btoa(String.fromCharCode(...digest)) === hash;
}

/** @type {(file: Listed, progress: (bytes: number) => void) => Promise<Blob>} */
async function attempt(file, progress) {
  const stalled = new AbortController();
  const whole = new Uint8Array(file.size);
  let timer = 0;
  let bytes = 0;
  const count = (more = 0) => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALL_MS);
    bytes += more;
    progress(Math.min(bytes, file.size));
  };
  try {
    count();
    const response = await fetch(urlOf(file), { cache: "no-store", signal: stalled.signal });
    if (!response.ok) throw new DownloadError(`the host answered ${response.status} for ${file.path}`, false);
    const reader = response.body?.getReader();
    while (reader) {
      const { value } = await reader.read();
      if (!value) break;
      if (bytes + value.length <= file.size) whole.set(value, bytes);
      count(value.length);
    }
    if (bytes === file.size && (await hasHash(whole.buffer, file))) return new Blob([whole]);
    throw new DownloadError(`the host's copy of ${file.path} is damaged, or of another release`, false);
  } catch (error) {
    if (error instanceof DownloadError) throw error;
    const cause = navigator.onLine ? "the connection failed" : "you are offline";
    throw new DownloadError(`${cause}, and the tables for this are not on this device`, true);
  } finally {
    clearTimeout(timer);
    // Frees it at once, which the garbage collector would not.
    whole.buffer.transfer(0);
  }
}

/**
 * @param {Listed} file
 * @param {(bytes: number) => void} progress is told how much of it has come
 * @throws {DownloadError}
 */
export async function download(file, progress) {
  for (const wait of RETRY_MS) {
    try {
      return await attempt(file, progress);
    } catch (error) {
      if (!navigator.onLine) throw error;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
  return attempt(file, progress);
}
