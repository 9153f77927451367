// A game under Play: its moves, and who makes them.

/** @import { Colour, Match, Question, Rules } from "../types.js" */

import { t } from "../language.js";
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

/** The plies of the whole line that Hard made in Master's place, from 0.
 * @type {(match: Match) => number[]} */
function pliesByHard(match) {
  if (!match.standIn) return match.byHard ?? [];
  // An earlier release noted only that there were some.
  return [...wholeLine(match).keys()].filter((index) => !isUsersPly(match, index));
}

/**
 * What was taken back can be redone until the game goes another way.
 * @param {Match} match
 * @param {string[]} moves
 * @param {boolean} [standIn] for a move that the computer has just made: whether Hard did in Master's place
 * @returns {Match}
 */
export function withMoves(match, moves, standIn) {
  const line = wholeLine(match);
  const isOnLine = moves.every((move, index) => move === line[index]);
  const last = moves.length - 1;
  const byHard = pliesByHard(match).filter((ply) => ply < last || (isOnLine && (ply > last || standIn === undefined)));
  if (standIn) byHard.push(last);
  const undone = isOnLine ? line.slice(moves.length) : [];
  return { ...match, question: questionAfter(match, moves), undone, byHard, standIn: undefined };
}

/** @type {(level: string) => string} */
const levelText = (level) => (/^\d/.test(level) ? `level ${level}` : level);

/** @param {Match} match */
export function titleOf(match) {
  const opponent = match.side === "both" ? t("play-two") : t("play-against", { level: match.level });
  const rules = rulesName(/** @type {Rules} */ (questionAfter(match)));
  return `${opponent} · ${rules} · ${plies(movesOf(match).length)}`;
}

/**
 * Who has made the computer's moves, or is about to, in a game against Master.
 * @param {Match} match
 * @param {boolean | undefined} hasTables for the game's start, if that is known yet
 */
function mastersName(match, hasTables) {
  const plies = [...movesOf(match).keys()].filter((index) => !isUsersPly(match, index));
  const byHard = plies.filter((ply) => pliesByHard(match).includes(ply)).length;
  if (!plies.length && hasTables === undefined) return "Computer";
  if (plies.length ? byHard === plies.length : !hasTables) return "Computer (hard)";
  return byHard ? `Computer (master, ${byHard} by hard)` : "Computer (master)";
}

/**
 * The players as a record names them. The computer is called Master only when that is who plays.
 * @param {Match} match
 * @param {boolean | undefined} hasTables for the game's start, if that is known yet
 * @returns {Partial<Record<Colour, string>>}
 */
export function playersOf(match, hasTables) {
  const { side, level } = match;
  if (side === "both") return {};
  const computer = level === "master" ? mastersName(match, hasTables) : `Computer (${levelText(level)})`;
  return { [side]: "You", [other(side)]: computer };
}
