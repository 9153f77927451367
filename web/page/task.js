// The page's one way to show that it is working, that the work failed, and how to try again.

import { ApiError, Latest, whenBack } from "./api.js";
import { button, html, say, show } from "./dom.js";
import { t } from "./language.js";
import { showMessage } from "./panel.js";

/** Work that ends sooner is not announced, or the page would flicker at every move. */
const NOTICE_MS = 600;

/** @typedef {(signal: AbortSignal) => Promise<unknown>} Work */

/** @type {(ms: number) => Promise<void>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** One piece of work at a time, with its progress or failure shown in one place. */
export class Task {
  #place;
  #latest;
  /** @type {(() => void) | undefined} */
  #changed;
  #message = html("p", { role: "status" });
  #retry = button({ class: "button primary" }, () => this.#again?.());
  #timer = 0;
  /** Repeats the work that failed, if that can help.
   * @type {(() => unknown) | undefined} */
  #again;
  /** @type {"idle" | "working" | "failed"} */
  state = "idle";
  /** Whether work that failed is tried again by itself when the connection is back. */
  resumes = true;

  /**
   * @param {HTMLElement} place an empty element of the class `task`
   * @param {AbortSignal} signal ends all work, as when the user leaves the screen
   * @param {() => void} [changed] is called when work begins, ends or fails
   */
  constructor(place, signal, changed) {
    this.#place = place;
    this.#latest = new Latest(signal);
    place.append(this.#message, this.#retry);
    this.cancel();
    this.#changed = changed;
    const resume = () => {
      if (this.resumes) this.#again?.();
    };
    whenBack(resume, signal);
  }

  /** Whether it has failed in a way that trying again may mend. */
  get mayPass() {
    return Boolean(this.#again);
  }

  /**
   * Runs `work` in place of any before it. Try again runs it anew, so it should also show its own result.
   * @param {string} doing a text of the family `doing`
   * @param {Work} work fails by throwing an `ApiError`
   * @param {number} [patience] how long it may take before it is announced, in milliseconds
   * @returns {Promise<void>}
   */
  async run(doing, work, patience = NOTICE_MS) {
    // A failure stays in sight until there is news, so that nothing jumps under the pointer.
    if (!this.#place.classList.contains("failed")) this.#show("");
    await this.#attempt(doing, work, () => {
      this.#timer = setTimeout(() => this.#show(t("task-working", { doing })), patience);
    });
  }

  /**
   * @param {string} doing
   * @param {Work} work
   * @param {() => void} announce
   * @returns {Promise<void>}
   */
  async #attempt(doing, work, announce) {
    const signal = this.#latest.next();
    this.#enter("working");
    announce();
    try {
      await work(signal);
      if (!signal.aborted) this.cancel();
    } catch (error) {
      if (signal.aborted) return;
      // The button stays while it is tried, and so keeps the keyboard's focus.
      const again = () => this.#attempt(doing, work, () => this.#show(t("task-working", { doing }), true));
      this.#enter("failed", error instanceof ApiError && error.mayPass ? again : undefined);
      if (!(error instanceof ApiError)) throw error;
      if (!error.mayPass) return this.#show(error.message);
      this.#show(t("task-failed", { doing, reason: error.message }), true);
      this.#place.scrollIntoView({ block: "nearest" });
    }
  }

  /**
   * As `run`, but does nothing while other work is under way, so that a double click counts once.
   * @param {string} doing
   * @param {Work} work
   */
  async once(doing, work) {
    if (this.state !== "working") await this.run(doing, work);
  }

  /** Cancels the work whenever `dialog` is closed.
   * @param {HTMLDialogElement} dialog */
  endWith(dialog) {
    dialog.addEventListener("close", () => {
      // The event comes a moment late, so the dialog may have been opened again.
      if (!dialog.open) this.cancel();
    });
  }

  /** Ends the work, or forgets its failure. */
  cancel() {
    this.#latest.next();
    this.#enter("idle");
    this.#show("");
  }

  /**
   * @param {Task["state"]} state
   * @param {() => unknown} [again]
   */
  #enter(state, again) {
    clearTimeout(this.#timer);
    this.#again = again;
    this.state = state;
    this.#retry.ariaDisabled = String(state !== "failed");
    this.#changed?.();
  }

  /** @param {string} message */
  #show(message, withButton = false) {
    this.#place.classList.toggle("failed", this.state === "failed");
    showMessage(this.#message, message);
    if (withButton) say(this.#retry, t("try-again"));
    show(this.#retry, withButton);
  }
}

/** Work that the user may no longer want once it has failed, such as an offer or a move. Only he repeats it. */
export class Action extends Task {
  resumes = false;
}
