// A game under Play: its moves, and who makes them.

/** @import { Colour, Match, Question, Rules } from "../types.js" */

import { withCustom } from "../rules.js";
import { moveNumber, other, plies, rulesName } from "../words.js";

/** @type {(match: Match) => string[]} */
export const movesOf = ({ question }) => question.moves ?? [];

/** The match's rules and start, with its moves or others. Early versions saved only some of the rules.
 * @type {(match: Match, moves?: string[]) => Question} */
export const questionAfter = (match, moves = movesOf(match)) => withCustom({ ...match.question, moves });

/** @type {(match: Match, colour: Colour) => boolean} */
export const isUsers = ({ side }, colour) => side === "both" || side === colour;

/** @type {(match: Match) => boolean} */
export const wantsMaster = ({ side, level }) => level === "master" && side !== "both";

/** The moves that stand, and then those that were taken back.
 * @type {(match: Match) => string[]} */
const wholeLine = (match) => [...movesOf(match), ...(match.undone ?? [])];

/** @type {(match: Match, index: number) => boolean} */
const isUsersPly = (match, index) => isUsers(match, moveNumber(match.question.position ?? "", index).colour);

/** @type {(match: Match) => boolean} */
export const hasUsersMove = (match) => wholeLine(match).some((_, index) => isUsersPly(match, index));

/** The moves before the user's last one, if he has made any.
 * @type {(match: Match) => string[] | undefined} */
export function afterUndo(match) {
  const last = movesOf(match).findLastIndex((_, index) => isUsersPly(match, index));
  return last < 0 ? undefined : movesOf(match).slice(0, last);
}

/** The moves up to the user's next turn, if any were taken back.
 * @type {(match: Match) => string[] | undefined} */
export function afterRedo(match) {
  if (!match.undone?.length) return undefined;
  const next = movesOf(match).length + 1;
  return wholeLine(match).slice(0, isUsersPly(match, next) ? next : next + 1);
}

/** What was taken back can be redone until the game goes another way.
 * @type {(match: Match, moves: string[]) => Match} */
export function withMoves(match, moves) {
  const line = wholeLine(match);
  const isOnLine = moves.every((move, index) => move === line[index]);
  return { ...match, question: questionAfter(match, moves), undone: isOnLine ? line.slice(moves.length) : [] };
}

/** @param {Match} match */
export function titleOf(match) {
  const opponent = match.side === "both" ? "Two players" : `Against the computer (${match.level})`;
  const rules = rulesName(/** @type {Rules} */ (questionAfter(match)));
  return `${opponent} · ${rules} · ${plies(movesOf(match).length)}`;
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
