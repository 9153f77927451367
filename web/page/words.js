// Moves, values and results as people read them.

/** @import { Colour, Grade, Level, Move, Question, Result, Rules, Ruling, Tags, Verdict } from "./types.js" */

import { t } from "./language.js";
import { departures } from "./rules.js";

/** @type {(colour: Colour) => Colour} */
export const other = (colour) => (colour === "white" ? "black" : "white");

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(text: string) => string} */
export const sentence = (text) => capital(text) + (/[.!?…]$/.test(text) ? "" : ".");

/** @type {(count: number) => string} */
export const plies = (count) => t("plies", { plies: count });

/** Whole sentences, but for those that are empty, as one text.
 * @type {(...sentences: (string | false | undefined)[]) => string} */
export const paragraph = (...sentences) => sentences.filter(Boolean).join(" ");

/** @type {(side: Colour) => string} */
export const sideName = (side) => t("side", { side });

/** @type {(levels: Level[], name: string | null) => number} */
export const levelNumber = (levels, name) => levels.findIndex((level) => level.name === name) + 1;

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
  const { men, black_men: black, flying } = rules;
  const listed = departures(rules).map(([name, value]) => t(`departure-${name}`, { value }));
  const facts = { men, black, equal: men === black, flying, departs: listed.length > 0, departures: listed.join(", ") };
  return capital(t("rules-heading", facts));
}

/** Records name the players in English. This gives the names that the page has made up in the reader's language.
 * @type {(tag?: string) => string} */
export function playerName(tag = "") {
  const [, level, helped] = /^Computer \((?:level )?(\w+)(?:, (\d+) by hard)?\)$/.exec(tag) ?? [];
  if (level) return t("computer-level", { level, helped: Number(helped ?? 0) });
  const names = new Map([
    ["You", t("you")],
    ["Computer", t("computer")],
    ["White", t("white")],
    ["Black", t("black")],
  ]);
  return names.get(tag) ?? tag;
}

/** @type {(tags?: Tags) => string} */
export function playersAndResult({ White, Black, Result } = {}) {
  const players = (White || Black) && `${playerName(White) || "?"} – ${playerName(Black) || "?"}`;
  return [players, Result !== "*" && Result].filter(Boolean).join(" · ");
}

/** A game in a list. Its question has all of its rules.
 * @type {(question: Question, tags?: Tags) => string} */
export function recordTitle({ moves = [], ...rules }, tags) {
  const game = !tags?.White && !tags?.Black && rulesName(/** @type {Rules} */ (rules));
  return [game, playersAndResult(tags), plies(moves.length)].filter(Boolean).join(" · ");
}

/** @type {(verdict: Verdict) => string} */
export const verdictText = ({ value, plies: count }) =>
  t("value", { outcome: value, how: count === null ? "plain" : "exact", plies: count });

/** The short form, which tells values apart without colour.
 * @type {(verdict: Verdict) => string} */
export const verdictSign = ({ value, plies: count }) => t("sign", { outcome: value }) + (count ?? "");

const DRAW_SIGNS = { safe: "=", testing: "=!", dangerous: "=?" };

/** As `verdictSign`. A bare number always counts to the end, so any other depth is left out.
 * @type {(ruling: Ruling & Grade) => string} */
export const rulingSign = ({ value, plies: count, metric, kind }) =>
  kind ? DRAW_SIGNS[kind] : verdictSign({ value, plies: metric === "depth-to-end" ? count : null });

/** @type {(chance?: number) => number} */
const percent = (chance = 0) => Math.round(100 * chance);

/** A move in a list: its value, its grade if it has one, and its mirror images.
 * @type {(value: string, grade: Grade, images: string[]) => string} */
export function listedText(value, { kind, risk, pressure }, images) {
  const grade = { graded: Boolean(kind), kind, risk: percent(risk), pressure: percent(pressure) };
  return t("listed-move", { value, ...grade, mirrored: images.length > 0, images: images.join(", ") });
}

/** @type {(result: Result) => Colour | undefined} */
export function winner({ score }) {
  if (score === "1-0") return "white";
  if (score === "0-1") return "black";
  return undefined;
}

/** @type {(result: Result, viewer?: Colour) => string} */
export function resultText(result, viewer) {
  const colour = winner(result);
  if (!colour) return t("draw");
  return colour === viewer ? t("you-win") : t("side-wins", { side: colour });
}

/** Why a game is over. Its `reason` says the same in English.
 * @type {(result: Result, rules: Rules) => string} */
export function endingText(result, { clock_limit: limit, endgame_clock: endgame }) {
  const side = winner(result) === "white" ? "black" : "white";
  const isShorter = endgame !== "none" && (limit === "none" || endgame < limit);
  return t(`ending-${result.ending}`, { side, limit, endgame: isShorter ? endgame : 0 });
}

/** The endings that only a record's tag tells of, by how the page writes them there. */
const TERMINATIONS = new Map([
  ["White resigned", { ending: "resignation", side: "white" }],
  ["Black resigned", { ending: "resignation", side: "black" }],
  ["White ran out of time", { ending: "time", side: "white" }],
  ["Black ran out of time", { ending: "time", side: "black" }],
  ["the players agreed to a draw", { ending: "agreement", side: "white" }],
]);

/** A tag `Termination` in the reader's language, if the page has written it. Any other stays as it is.
 * @type {(tag: string, ruled: Result | null | undefined, rules: Rules) => string} */
export function terminationText(tag, ruled, rules) {
  if (tag === ruled?.reason) return endingText(ruled, rules);
  const known = TERMINATIONS.get(tag);
  return known ? t(`ending-${known.ending}`, known) : tag;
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
