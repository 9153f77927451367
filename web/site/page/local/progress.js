// Says that questions wait for tables, and how much has come. Nobody knows how much more a search will want, so there
// is no total.

/** @import { Tables } from "./tables.js" */

import { find, say, toast } from "../dom.js";
import { locale, t } from "../language.js";

/** @type {(bytes: number) => string} */
export function megabytes(bytes) {
  const digits = bytes < 10e6 ? 1 : 0;
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits, useGrouping: false };
  return (bytes / 1e6).toLocaleString(locale(), options);
}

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
    say(find(this.#notice, "[role=status]"), this.#fetching.size ? t("site-fetching") : "");
    say(
      find(this.#notice, "[aria-hidden]"),
      bytes >= LEAST_BYTES ? `: ${t("site-so-far", { size: megabytes(bytes) })}` : "",
    );
  }
}

/** Says once that tables cannot be kept, when that is first seen.
 * @param {Tables} tables */
export function warnOfTrouble(tables) {
  const warn = () => {
    if (!tables.trouble) return;
    tables.removeEventListener("change", warn);
    toast(t("site-not-kept", { trouble: tables.trouble }));
  };
  tables.addEventListener("change", warn);
}
