// Moves, values and results as people read them.

/** @import { Colour, Grade, Move, Question, Result, Rules, Ruling, Tags, Verdict } from "./types.js" */

import { departures } from "./rules.js";

/** @type {(colour: Colour) => Colour} */
export const other = (colour) => (colour === "white" ? "black" : "white");

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(text: string) => string} */
export const sentence = (text) => capital(text) + (/[.!?…]$/.test(text) ? "" : ".");

/** @type {(count: number) => string} */
export const plies = (count) => `${count} ${count === 1 ? "ply" : "plies"}`;

/** @type {(position: string) => Colour} */
export const turnOf = (position) => (position.split(" ")[1] === "b" ? "black" : "white");

/** @type {(text: string) => Move} */
export function parseMove(text) {
  const [path, ...captures] = text.split("x");
  const [first, second] = path.split("-");
  return second ? { from: first, to: second, captures } : { to: first, captures };
}

/** @type {(rules: Rules) => string} */
export function rulesName(rules) {
  const numbers = ["three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
  const white = numbers[rules.men - 3];
  const black = numbers[rules.black_men - 3];
  const men = `${capital(white)} men${black === white ? "" : ` against ${black}`}`;
  return [men, `${rules.flying ? "with" : "no"} flying`, ...departures(rules)].join(", ");
}

/** @type {(tags?: Tags) => string} */
export function playersAndResult({ White, Black, Result } = {}) {
  const players = (White || Black) && `${White || "?"} – ${Black || "?"}`;
  return [players, Result !== "*" && Result].filter(Boolean).join(" · ");
}

/** A game in a list. Its question has all of its rules.
 * @type {(question: Question, tags?: Tags) => string} */
export function recordTitle({ moves = [], ...rules }, tags) {
  const game = !tags?.White && !tags?.Black && rulesName(/** @type {Rules} */ (rules));
  return [game, playersAndResult(tags), plies(moves.length)].filter(Boolean).join(" · ");
}

/** @type {(verdict: Verdict) => string} */
export const verdictText = ({ value, plies: count }) => (count === null ? value : `${value} in ${plies(count)}`);

/** The short form, which tells values apart without colour.
 * @type {(verdict: Verdict) => string} */
export const verdictSign = ({ value, plies: count }) =>
  ({ win: "W", draw: "=", loss: "L", unknown: "?" })[value] + (count ?? "");

const DRAW_SIGNS = { safe: "=", testing: "=!", dangerous: "=?" };

/** As `verdictSign`. A bare number always counts to the end, so any other depth is left out.
 * @type {(ruling: Ruling & Grade) => string} */
export const rulingSign = ({ value, plies: count, metric, kind }) =>
  kind ? DRAW_SIGNS[kind] : verdictSign({ value, plies: metric === "depth-to-end" ? count : null });

/** @type {(chance?: number) => string} */
const percent = (chance = 0) => `${Math.round(100 * chance)}%`;

/** `gradeText` and `imagesText` are appended to a move's value, so they begin with a comma or semicolon.
 * @type {(grade: Grade) => string} */
export const gradeText = ({ kind, risk, pressure }) =>
  kind ? `, ${kind}: risk ${percent(risk)}, pressure ${percent(pressure)}` : "";

/** @type {(images: string[]) => string} */
export const imagesText = (images) => (images.length ? `; also ${images.join(", ")}` : "");

/** @type {(result: Result) => Colour | undefined} */
export function winner({ score }) {
  if (score === "1-0") return "white";
  if (score === "0-1") return "black";
  return undefined;
}

/** @type {(result: Result, viewer?: Colour) => string} */
export function resultText(result, viewer) {
  const colour = winner(result);
  if (!colour) return "Draw";
  return colour === viewer ? "You win" : `${capital(colour)} wins`;
}

/**
 * The number of the move at `index`, as in `3.` for White and `3…` for Black.
 * @type {(start: string, index: number) => { number: number, colour: Colour, text: string }}
 */
export function moveNumber(start, index) {
  const ply = index + (turnOf(start) === "black" ? 1 : 0);
  const number = Math.floor(ply / 2) + 1;
  return ply % 2 ? { number, colour: "black", text: `${number}…` } : { number, colour: "white", text: `${number}.` };
}
