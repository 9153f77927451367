// The finished games that this browser has played. Each has its own key, so tabs cannot overwrite each other's.

/** @import { Colour, Game, PlayedGame, Summary, Tags } from "../types.js" */

import * as api from "../api.js";
import { questionOf } from "../links.js";
import { withCustom } from "../rules.js";
import { keysFrom, recall, remember } from "../storage.js";
import { idOf, newId } from "../storage/ids.js";
import { keepMistakes } from "./progress.js";

/** @typedef {PlayedGame & { id: string }} KeptGame */

/** @type {(id: string) => string} */
const keyOf = (id) => `game.${id}`;

/** Games were saved before there were these rule options. So their usual values must not make a game another.
 * @type {Record<string, unknown>} */
const LATER_OPTIONS = { lasker_flying: "any-hand", endgame_clock: "none", double_mills: "one", swing_back: "free" };

/** @type {(game: Pick<PlayedGame, "question" | "side">) => string} */
const identity = ({ question, side }) =>
  JSON.stringify([question, side], (name, value) => (LATER_OPTIONS[name] === value ? undefined : value));

/** A game without an id goes by its moves.
 * @type {(game: PlayedGame) => KeptGame} */
const withId = (game) => ({ ...game, id: game.id ?? idOf(identity(game)) });

/** Earlier releases kept all in one list. It is only read: a change to one of them is saved under the game's key. */
const listedGames = () => recall("played", /** @type {PlayedGame[]} */ ([])).map(withId);

/** @type {(id: string) => PlayedGame | undefined} */
const keptGame = (id) => recall(keyOf(id), undefined) ?? listedGames().find((game) => game.id === id);

/** Latest first. */
export function playedGames() {
  const keyed = keysFrom(keyOf("")).flatMap((key) => recall(key, /** @type {PlayedGame | []} */ ([])));
  const byId = new Map([...listedGames(), ...keyed.map(withId)].map((game) => [game.id, game]));
  return [...byId.values()].sort((one, other) => (other.time ?? 0) - (one.time ?? 0));
}

/**
 * Keeps a game if it is over.
 * @param {Game} game
 * @param {Tags} tags
 * @param {Colour | "both"} side the user's
 * @param {string} [id] of a game that can be undone. A later end then takes the place of the earlier one.
 */
export function keepPlayed(game, tags, side, id) {
  if (!game.result || !game.moves.length) return;
  const played = withId({ id, question: questionOf(game), tags, side, time: Date.now() });
  const earlier = keptGame(played.id);
  if (!earlier || identity(earlier) !== identity(played)) remember(keyOf(played.id), played);
}

/** The id for a game that has none yet. If it is over, it has been kept under that of its moves.
 * @type {(game: Game | undefined, side: Colour | "both") => string} */
export const idFor = (game, side) => (game?.result ? idOf(identity({ question: questionOf(game), side })) : newId());

/**
 * Adds the games of a file, and says how many were new. Of two ends of one game, the later counts.
 * @param {PlayedGame[]} games
 */
export function addPlayed(games) {
  const known = new Map(playedGames().map(({ id, time }) => [id, time ?? 0]));
  const fresh = games.map(withId).filter(({ id, time }) => (time ?? 0) > (known.get(id) ?? -1));
  for (const game of fresh) remember(keyOf(game.id), game);
  return fresh.length;
}

/** Those in which the user had one colour. */
export const ownGames = () => playedGames().filter(({ side }) => side !== "both");

/**
 * Adds a game to a summary.
 * @type {(game: PlayedGame, summary: Summary | undefined, signal: AbortSignal) => Promise<Summary>}
 */
export const addGame = ({ question, side, tags }, summary, signal) =>
  api.summary({ ...withCustom(question), play_on: true, side, result: tags.Result, summary }, signal);

/** The games that have been reviewed since the page was loaded, and whether all their plies had a value. One that the
 * tables do not cover, or that the server refuses, is tried again at the next visit.
 * @type {Map<string, boolean>} */
const reviewed = new Map();
/** @type {Promise<unknown>} */
let learning = Promise.resolve();

/** @type {(game: KeptGame, signal: AbortSignal) => Promise<void>} */
async function learnFrom(game, signal) {
  const summary = await addGame(game, undefined, signal).catch((error) => {
    if (!(error instanceof api.ApiError) || error.mayPass) throw error;
  });
  if (summary) await keepMistakes(summary.mistakes);
  reviewed.set(identity(game), Boolean(summary && !summary.unvalued));
  const isUnchanged = identity(keptGame(game.id) ?? game) === identity(game);
  if (summary && !summary.unvalued && isUnchanged) remember(keyOf(game.id), { ...game, isLearned: true });
}

/**
 * Adds the mistakes of the games that are new to the progress.
 * @param {AbortSignal} signal
 */
export function learnFromPlayed(signal) {
  const learned = learning.then(async () => {
    const fresh = ownGames().filter((game) => !game.isLearned && !reviewed.has(identity(game)));
    for (const game of fresh) await learnFrom(game, signal);
  });
  learning = learned.catch(() => {});
  return learned;
}

/** How many games have been reviewed, but not in full. */
export const gamesWithGaps = () => ownGames().filter((game) => reviewed.get(identity(game)) === false).length;

/** Has every game reviewed again, for a progress that lacks their mistakes. */
export function unlearnPlayed() {
  reviewed.clear();
  for (const game of playedGames()) remember(keyOf(game.id), { ...game, isLearned: false });
}
