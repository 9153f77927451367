// The list of the studies that this browser keeps, latest first.

/** @import { SavedGame } from "../types.js" */

import { forget, recall, remember } from "../storage.js";

const MOST_STUDIES = 100;
/** Under half of what browsers allow, so that Play's game and the seats in friends' games always find room. */
const MOST_CHARACTERS = 2_000_000;

/** @typedef {{ id: string, title: string, link: string, size: number }} Entry */

/** @type {(id: string) => string} */
export const keyOf = (id) => `study.${id}`;

/** @type {() => Entry[]} */
export const shelf = () => recall("studies", []);

/** @type {(id: string) => SavedGame | undefined} */
export const keptStudy = (id) => recall(keyOf(id), undefined);

/**
 * Puts a study first, and drops the oldest beyond the limits.
 * @param {Entry} entry
 */
export function shelve(entry) {
  const kept = [entry];
  let characters = entry.size;
  for (const older of shelf().filter(({ id }) => id !== entry.id)) {
    characters += older.size;
    if (kept.length < MOST_STUDIES && characters <= MOST_CHARACTERS) kept.push(older);
    else forget(keyOf(older.id));
  }
  remember("studies", kept);
}
