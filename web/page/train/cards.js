// The mistakes in a progress, which the coach calls cards. There may be more of them than a request can hold.

/** @import { Progress, Standing } from "../types.js" */

/** @typedef {{ game: string, position: string, streak: number, due: number | null }} Card */
/** The fields that the page reads. `docs/coach.md` describes them.
 * @typedef {Progress & { rating?: number, tallies?: object, daily?: object, mistakes?: Card[] }} FullProgress */

/** About 400 kB. */
const MOST_SENT = 2000;

/** A learned card is never due.
 * @type {(card: Card) => number} */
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

/** One progress, with the cards of another too. Of two for one position, that which is further on stays.
 * @type {(progress: FullProgress, other?: FullProgress) => FullProgress} */
export function joined(progress, other) {
  /** @type {Map<string, Card>} */
  const cards = new Map();
  for (const card of [...(progress.mistakes ?? []), ...(other?.mistakes ?? [])]) {
    const known = cards.get(settingOf(card));
    if (!known || dueDay(card) > dueDay(known)) cards.set(settingOf(card), card);
  }
  return { ...progress, mistakes: [...cards.values()] };
}
