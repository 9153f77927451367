// A game under Play: its moves, and who makes them.

/** @import { Colour, Match, Question } from "../types.js" */

import { withCustom } from "../rules.js";
import { moveNumber, other } from "../words.js";

/** @type {(match: Match) => string[]} */
export const movesOf = ({ question }) => question.moves ?? [];

/** The match's rules and start, with its moves or others. Early versions saved only some of the rules.
 * @type {(match: Match, moves?: string[]) => Question} */
export const questionAfter = (match, moves = movesOf(match)) => withCustom({ ...match.question, moves });

/** @type {(match: Match, colour: Colour) => boolean} */
export const isUsers = ({ side }, colour) => side === "both" || side === colour;

/** @type {(match: Match) => boolean} */
export const wantsMaster = ({ side, level }) => level === "master" && side !== "both";

/** The moves before the user's last one, if he has made any.
 * @type {(match: Match, start: string) => string[] | undefined} */
export function undone(match, start) {
  const last = movesOf(match).findLastIndex((_, index) => isUsers(match, moveNumber(start, index).colour));
  return last < 0 ? undefined : movesOf(match).slice(0, last);
}

/**
 * The computer is called Master only when that is who plays.
 * @param {Match} match
 * @param {boolean | undefined} hasTables for the game's start, if that is known yet
 * @returns {Partial<Record<Colour, string>>}
 */
export function playersOf({ side, level, standIn }, hasTables) {
  if (side === "both") return {};
  let computer = `Computer (${level})`;
  if (level === "master") {
    if (standIn || hasTables === false) computer = "Computer (hard)";
    else if (hasTables === undefined) computer = "Computer";
  }
  return { [side]: "You", [other(side)]: computer };
}
