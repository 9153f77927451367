// The finished games that this browser has played, latest first.

/** @import { Colour, Game, PlayedGame, Summary, Tags } from "../types.js" */

import * as api from "../api.js";
import { questionOf } from "../links.js";
import { recall, remember } from "../storage.js";
import { update } from "./progress.js";

const KEY = "played";
const MOST_GAMES = 200;

/** @type {() => PlayedGame[]} */
export const playedGames = () => recall(KEY, []);

/** @type {(game: PlayedGame) => string} */
const identity = ({ question, side }) => JSON.stringify([question, side]);

/**
 * Adds a game if it is over and not yet in the list.
 * @param {Game} game
 * @param {Tags} tags
 * @param {Colour | "both"} side the user's
 */
export function keepPlayed(game, tags, side) {
  if (!game.result || !game.moves.length) return;
  const played = { question: questionOf(game), tags, side, time: Date.now() };
  const earlier = playedGames();
  if (earlier.every((other) => identity(other) !== identity(played))) {
    remember(KEY, [played, ...earlier].slice(0, MOST_GAMES));
  }
}

/** Those in which the user had one colour. */
export const ownGames = () => playedGames().filter(({ side }) => side !== "both");

/**
 * Adds a game to a summary.
 * @type {(game: PlayedGame, summary: Summary | undefined, signal: AbortSignal) => Promise<Summary>}
 */
export const addGame = ({ question, side, tags }, summary, signal) =>
  api.summary({ ...question, play_on: true, side, result: tags.Result, summary }, signal);

/**
 * Adds the mistakes of the games that are new to the progress. One that the tables do not cover waits for them.
 * @param {AbortSignal} signal
 */
export async function learnFromPlayed(signal) {
  for (const game of ownGames().filter(({ isLearned }) => !isLearned)) {
    const { mistakes, unvalued } = await addGame(game, undefined, signal);
    await update({ mistakes });
    /** @type {(other: PlayedGame) => PlayedGame} */
    const marked = (other) => (identity(other) === identity(game) ? { ...other, isLearned: !unvalued } : other);
    remember(KEY, playedGames().map(marked));
  }
}
