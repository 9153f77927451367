// What the page knows of the host. After a failure it keeps asking, and tells the screens when the host is back.

/** @import { Listed } from "../listed.js" */
/** @import { Failure } from "./failure.js" */

import { announceBack } from "../api.js";
import { requestOnce } from "../request.js";
import { addressOf } from "./download.js";

/** The wait before the host is asked again. It doubles for as long as questions fail. */
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 16_000;

/** Whether the host gives the first byte of `file`.
 * @param {Listed} file */
async function gives(file) {
  const asking = { path: file.path, init: { headers: { Range: "bytes=0-0" } }, skipsBody: () => true };
  const { response } = await requestOnce(addressOf(file), asking).catch(() => ({ response: undefined }));
  return Boolean(response?.ok && !response.headers.get("Content-Type")?.startsWith("text/html"));
}

/** Fires `refused` when it lacks a file as that is listed. */
export class Host extends EventTarget {
  /** Whether it sends a part of a file when asked for one, as far as is known. */
  hasRanges = true;
  /** The last failure, until the host is back.
   * @type {{ file: Listed, kind: Failure["kind"] } | undefined} */
  #failed;
  #waitMs = FIRST_WAIT_MS;
  #isAsking = false;

  constructor() {
    super();
    // The screens hear this event themselves. The host may still be out of reach, which the next question will show.
    globalThis.addEventListener("online", () => (this.#failed = undefined));
  }

  get isDown() {
    return !navigator.onLine || this.#failed?.kind === "unreachable";
  }

  /**
   * @param {Listed} file
   * @param {Failure["kind"]} kind
   */
  noteFailure(file, kind) {
    if (kind === "declined") return;
    if (kind !== "unreachable") this.dispatchEvent(new Event("refused"));
    // A first byte does not tell whether damage has been mended.
    if (kind === "damaged") return;
    this.#failed = { file, kind };
    this.#askUntilBack();
  }

  /** Call it when a question has fetched all that it wanted. */
  noteSuccess() {
    if (this.#failed?.kind === "unreachable") this.#comeBack();
    if (!this.#failed) this.#waitMs = FIRST_WAIT_MS;
  }

  async #askUntilBack() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#failed) {
      await new Promise((resolve) => setTimeout(resolve, this.#waitMs));
      this.#waitMs = Math.min(2 * this.#waitMs, LONGEST_WAIT_MS);
      if (this.#failed && !document.hidden && (await gives(this.#failed.file))) this.#comeBack();
    }
    this.#isAsking = false;
  }

  #comeBack() {
    this.#failed = undefined;
    announceBack();
  }
}
