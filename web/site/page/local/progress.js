// Says that questions wait for tables, and how much has come. Nobody knows how much more a search will want, so there
// is no total.

/** @import { Tables } from "./tables.js" */

import { find, say, toast } from "../dom.js";

/** @type {(bytes: number) => string} */
export const megabytes = (bytes) => (bytes / 1e6).toFixed(bytes < 10e6 ? 1 : 0);

const TROUBLES = {
  full: "This browser's storage is full, so tables will be fetched again on your next visit.",
  refused: "This browser lets the site keep no tables, so they will be fetched again on your next visit.",
};
/** Less would read as 0.0 MB. */
const LEAST_BYTES = 50_000;

export class Progress {
  #notice = find(document, "#waiting");
  /** The bytes of each question that is fetching.
   * @type {Map<object, number>} */
  #fetching = new Map();

  /** Follows one question, until its `end`. */
  begin() {
    let isOver = false;
    const wait = {
      heard: (/** @type {number} */ bytes) => {
        if (!isOver) this.#fetching.set(wait, (this.#fetching.get(wait) ?? 0) + bytes);
        this.#show();
      },
      hasFetched: () => this.#fetching.has(wait),
      end: () => {
        isOver = true;
        this.#fetching.delete(wait);
        this.#show();
      },
    };
    return wait;
  }

  #show() {
    const bytes = [...this.#fetching.values()].reduce((sum, each) => sum + each, 0);
    // A screen reader is told of the wait, and not of every megabyte.
    say(find(this.#notice, "[role=status]"), this.#fetching.size ? "Fetching tables" : "");
    say(find(this.#notice, "[aria-hidden]"), bytes >= LEAST_BYTES ? `: ${megabytes(bytes)} MB so far` : "");
  }
}

/** Says once that tables cannot be kept, when that is first seen.
 * @param {Tables} tables */
export function warnOfTrouble(tables) {
  const warn = () => {
    if (!tables.trouble) return;
    tables.removeEventListener("change", warn);
    toast(TROUBLES[tables.trouble]);
  };
  tables.addEventListener("change", warn);
}
