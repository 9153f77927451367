// Asks before much is fetched from a host that sends only whole files.

import { bind, find, say, show } from "../dom.js";
import { t } from "../language.js";
import { megabytes } from "./progress.js";

/** So much is fetched in a visit without asking. The games of up to six men take less. */
const UNASKED_BYTES = 10e6;

export class Consent {
  #notice = find(document, "#consent");
  #fetched = 0;
  /** The visitor's answer, which holds for this visit.
   * @type {PromiseWithResolvers<boolean> | undefined} */
  #answer;

  constructor() {
    /** @param {boolean} isGiven */
    const answer = (isGiven) => {
      show(this.#notice, false);
      this.#answer?.resolve(isGiven);
    };
    bind(this.#notice, { fetch: () => answer(true), decline: () => answer(false) });
  }

  /**
   * Whether so many more `bytes` may be fetched. It waits for the visitor, if he must be asked.
   * @param {number} bytes
   * @param {number} all the size of all the files of that game
   */
  async allows(bytes, all) {
    if (this.#fetched + bytes <= UNASKED_BYTES) {
      this.#fetched += bytes;
      return true;
    }
    if (!this.#answer) {
      this.#answer = Promise.withResolvers();
      say(find(this.#notice, "p"), t("site-consent", { now: megabytes(bytes), all: megabytes(all) }));
      show(this.#notice, true);
      this.#notice.scrollIntoView({ block: "nearest" });
    }
    return this.#answer.promise;
  }
}
