// The exercises that a link names: one, a coach's homework, or the puzzles of a file.

import { link } from "../links.js";
import { forget, recall, remember } from "../storage.js";

/** The browser keeps the place in the last set, so that a long one can be done in several sittings. */
const KEY = "set";

/** `solved` has the places of those that were solved at the first try.
 * @typedef {{ codes: string[], place: number, solved: number[] }} Sitting */

/** @type {(codes: string[]) => string} */
export function setLink(codes) {
  const params = new URLSearchParams(codes.map((code) => ["exercise", code]));
  return `${link("train")}?${String(params).replaceAll("%2F", "/")}`;
}

/** @type {() => Sitting | undefined} */
export const lastSitting = () => recall(KEY, undefined);

export class ExerciseSet {
  /** @type {Sitting} */
  #sitting;

  /** @param {string[]} codes */
  constructor(codes) {
    const last = lastSitting();
    const isSame = last && JSON.stringify(last.codes) === JSON.stringify(codes);
    this.#sitting = isSame ? last : { codes, place: 0, solved: [] };
  }

  get code() {
    return this.#sitting.codes[this.#sitting.place];
  }

  get figures() {
    const { codes, place, solved } = this.#sitting;
    return { number: place + 1, count: codes.length, solved: solved.length };
  }

  /** @param {Partial<Sitting>} change */
  #change(change) {
    this.#sitting = { ...this.#sitting, ...change };
    if (this.#sitting.codes.length > 1) remember(KEY, this.#sitting);
  }

  noteSolved() {
    const { solved, place } = this.#sitting;
    this.#change({ solved: [...new Set([...solved, place])] });
  }

  /** Says whether there is another. After the last, the link begins anew. */
  advance() {
    const { number, count } = this.figures;
    if (number < count) this.#change({ place: number });
    else if (count > 1) forget(KEY);
    return number < count;
  }
}
