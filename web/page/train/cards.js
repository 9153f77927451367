// The mistakes in a progress, which the coach calls cards. There may be more of them than a request can hold.

/** @import { OwnLine, Progress, Standing } from "../types.js" */

/** @typedef {{ game: string, position: string, streak: number, due: number | null }} Card */
/** The fields that the page reads. `docs/coach.md` describes them.
 * @typedef {Progress & { rating?: number, tallies?: object, daily?: object, mistakes?: Card[], repertoire?: OwnLine[] }} FullProgress */

/** About 400 kB. */
const MOST_SENT = 2000;

/** A learned card is never due.
 * @type {(card: { due: number | null }) => number} */
const dueDay = (card) => card?.due ?? Number.MAX_SAFE_INTEGER;

/** @type {(card: Card) => string} */
const settingOf = ({ game, position }) => `${game}: ${position}`;

/** The progress with the cards that are due first, and the other cards.
 * @type {(progress?: FullProgress) => { sent?: FullProgress, held: Card[] }} */
export function split(progress) {
  if (!Array.isArray(progress?.mistakes) || progress.mistakes.length <= MOST_SENT) return { sent: progress, held: [] };
  const cards = progress.mistakes.toSorted((one, other) => dueDay(one) - dueDay(other));
  return { sent: { ...progress, mistakes: cards.slice(0, MOST_SENT) }, held: cards.slice(MOST_SENT) };
}

/**
 * The coach's reply, as if it had been sent the `held` cards too.
 * @param {{ progress: FullProgress, standing: Standing }} reply
 * @param {Card[]} held
 * @param {number} today
 */
export function withHeld({ progress, standing }, held, today) {
  const answered = progress.mistakes ?? [];
  // The coach has taken any mistake for new that it was not sent.
  const heldSettings = new Set(held.map(settingOf));
  const mistakes = [...held, ...answered.filter((card) => !heldSettings.has(settingOf(card)))];
  const counts = {
    mistakes_due: mistakes.filter((card) => dueDay(card) <= today).length,
    mistakes_kept: mistakes.length,
    mistakes_learned: mistakes.filter(({ due }) => due === null).length,
  };
  return { progress: { ...progress, mistakes }, standing: { ...standing, ...counts } };
}

/**
 * Each of the `items` once. Of two with one key, that which is further on stays.
 * @template {{ due: number | null }} T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 */
function furthest(items, keyOf) {
  /** @type {Map<string, T>} */
  const kept = new Map();
  for (const item of items) {
    const known = kept.get(keyOf(item));
    if (!known || dueDay(item) > dueDay(known)) kept.set(keyOf(item), item);
  }
  return [...kept.values()];
}

/** One progress, with the cards and the opening lines of another too.
 * @type {(progress: FullProgress, other?: FullProgress) => FullProgress} */
export function joined(progress, other) {
  const mistakes = furthest([...(progress.mistakes ?? []), ...(other?.mistakes ?? [])], settingOf);
  const lines = [...(progress.repertoire ?? []), ...(other?.repertoire ?? [])];
  const repertoire = furthest(lines, ({ game, black, moves }) => JSON.stringify([game, black, moves]));
  return { ...progress, mistakes, ...(repertoire.length && { repertoire }) };
}
