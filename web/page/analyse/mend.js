// Reads on in a record that a wrong move cut short.
//
// Only the server can read records. So the right move is put in the place of the wrong one in the text, and the whole
// is read again. The wrong move's text may stand in several places: the right one is where the game then has the move.

/** @import { GameRecord, SavedGame, Source } from "../types.js" */

import { ApiError, readRecord } from "../api.js";

/** A study keeps no longer text. A file of that size has hundreds of games, and each would keep its own copy. */
const MOST_CHARACTERS = 200_000;
/** Each place costs a request. */
const MOST_PLACES = 50;

/**
 * A game as the browser keeps it. One that an error cut short keeps its text too.
 * @param {GameRecord} record
 * @param {Source} source
 * @returns {SavedGame}
 */
export function savedGame({ rules, start, moves, error, ...notes }, source) {
  const game = { ...notes, fault: error ?? undefined, question: { ...rules, position: start, moves } };
  return error && source.text.length <= MOST_CHARACTERS ? { ...game, source } : game;
}

/**
 * Where the line that an error names begins and ends in the text. If it names none, that is the whole text.
 * @param {string} text
 * @param {string} error
 */
export function lineOfError(text, error) {
  const number = Number(/\bline (\d+)/.exec(error)?.[1]);
  const line = [...text.matchAll(/^.*$/gm)][number - 1];
  return line ? { start: line.index, end: line.index + line[0].length } : { start: 0, end: text.length };
}

/**
 * The text with `right` for `wrong`, once for each place before `end` that has it, the last place first.
 * @type {(text: string, end: number, wrong: string, right: string) => Generator<string>}
 */
function* corrections(text, end, wrong, right) {
  const pattern = new RegExp(wrong.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&"), "gi");
  const places = [...text.slice(0, end).matchAll(pattern)].reverse().slice(0, MOST_PLACES);
  for (const { index } of places) yield text.slice(0, index) + right + text.slice(index + wrong.length);
}

/**
 * The whole game, or as far as its next fault. Nothing if the wrong move cannot be found in the text.
 * @param {SavedGame} record
 * @param {string[]} moves those of the record, up to one that takes the place of its own
 * @param {AbortSignal} signal
 * @returns {Promise<SavedGame | undefined>}
 */
export async function readOn({ question, tags = {}, source }, moves, signal) {
  const { Unread: error = "", ...otherTags } = tags;
  const last = moves.length - 1;
  // A typo may be a legal move, so that the reading stopped only later. Else the error quotes it.
  const wrong = question.moves?.[last] ?? /"(.+?)"/.exec(error)?.[1];
  if (!source || !wrong) return undefined;

  for (const text of corrections(source.text, lineOfError(source.text, error).end, wrong, moves[last])) {
    const record = await tryReading({ ...source, text }, signal);
    if (!record || moves.some((move, index) => move !== record.moves[index])) continue;
    // The text of a link has no tags.
    return savedGame({ ...record, tags: { ...otherTags, ...record.tags } }, { ...source, text });
  }
  return undefined;
}

/** @type {(source: Source, signal: AbortSignal) => Promise<GameRecord | undefined>} */
async function tryReading({ text, rules, index }, signal) {
  try {
    const { games } = await readRecord(new Blob([text]), rules, signal);
    return games[index];
  } catch (error) {
    if (error instanceof ApiError && !error.mayPass) return undefined;
    throw error;
  }
}
