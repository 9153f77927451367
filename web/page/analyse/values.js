// The value of a position, its ranked moves and its best line.

/** @import { Analysis, Game, GradedMove, Ruling } from "../types.js" */

import { button, find, html, isSecondClick, refill, reveal, say } from "../dom.js";
import { CLOCK_WARNING, showMessage, showStatus, signOf } from "../panel.js";
import { whyButton } from "../why.js";
import { capital, gradeText, imagesText, other, plies, resultText, sentence } from "../words.js";

/** The clock, where it is about to run out or has a say in the result.
 * @type {(game: Game, ruling: Ruling) => string} */
function clockText({ clock, clock_limit: limit }, { value, plies: depth, drawn_by }) {
  if (limit === null || clock === 0) return "";
  const hasSay = drawn_by === "clock" || (value !== "draw" && depth === null);
  return hasSay || limit - clock <= CLOCK_WARNING ? ` Clock: ${clock} of ${limit} plies.` : "";
}

/** The result under the rules, and a remark on it.
 * @type {(game: Game, analysis: Analysis) => [string, string]} */
function summary(game, { by_rules: ruling, without_draw_rules: spoiled, ...tables }) {
  const { turn, result } = game;
  if (result) return [resultText(result), sentence(result.reason)];
  const toMove = `${capital(turn)} to move.${clockText(game, ruling)}`;
  /** @type {(value: string) => string} */
  const wins = (value) => `${capital(value === "win" ? turn : other(turn))} wins`;
  if (ruling.value === "unknown") return [`Value ${ruling.text}`, toMove];
  if (ruling.drawn_by) {
    const without = spoiled?.plies ? ` Without the draw rules, ${wins(spoiled.value)} in ${plies(spoiled.plies)}.` : "";
    return [capital(ruling.text), toMove + without];
  }
  if (ruling.value === "draw") return ["Draw", `${toMove} Neither side can force a win.`];
  if (ruling.plies === null) {
    const least = tables.metric === "depth-to-end" && tables.plies ? ` in ${plies(tables.plies)} or more` : "";
    return [wins(ruling.value) + least, toMove];
  }
  if (ruling.metric === "depth-to-end") return [`${wins(ruling.value)} in ${plies(ruling.plies)}`, toMove];
  return [wins(ruling.value), `${toMove} The next capture, placement or blockade comes in ${plies(ruling.plies)}.`];
}

/** @param {Ruling} ruling */
function certaintyOf({ value, unproved }) {
  if (value !== "unknown") return "Exact";
  return unproved ? "Not certain" : "No tables";
}

/** @typedef {(moves: string[]) => (event: MouseEvent) => unknown} OnClick */

/** @type {(ruled: GradedMove, remarks: string, onClick: OnClick) => HTMLElement} */
function rankedButton(ruled, remarks, onClick) {
  const { move, text } = ruled;
  const words = html("span", { class: "words" }, text + remarks);
  return button({ "data-move": move }, onClick([move]), signOf(ruled), html("b", {}, move), words);
}

/** Every move with its result and its grade, best first.
 * @type {(analysis: Analysis) => GradedMove[]} */
export const gradedMoves = ({ listing, by_rules: { moves } }) =>
  moves.map((ruled) => {
    const { kind, risk, pressure } = listing.find(({ move, images }) => [move, ...images].includes(ruled.move)) ?? {};
    return { ...ruled, kind, risk, pressure };
  });

/** @type {(analysis: Analysis, onClick: OnClick, askWhy: (move: string) => void) => HTMLElement[]} */
function rankedRows(analysis, onClick, askWhy) {
  const { listing, by_rules: position } = analysis;
  const moves = gradedMoves(analysis);
  return listing.flatMap(({ move, images }) => {
    const ruled = moves.find((each) => each.move === move);
    if (!ruled) return [];
    const remarks = (ruled.drawn_by ? "" : gradeText(ruled)) + imagesText(images);
    const isMistake = ruled.value !== position.value && ![ruled.value, position.value].includes("unknown");
    const why = isMistake ? [whyButton(move, () => askWhy(move))] : [];
    return [html("li", {}, rankedButton(ruled, remarks, onClick), ...why)];
  });
}

/**
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {Analysis} analysis
 * @param {(moves: string[]) => void} play
 * @param {(move: string) => void} askWhy
 */
export function showValues(root, game, analysis, play, askWhy) {
  /** @type {OnClick} */
  const onClick = (moves) => (event) => {
    if (!isSecondClick(event)) play(moves);
  };
  const { value, moves, line } = analysis.by_rules;
  showStatus(root, ...summary(game, analysis));
  say(find(root, ".certainty"), certaintyOf(analysis.by_rules));
  find(root, ".certainty").classList.toggle("exact", value !== "unknown");
  showMessage(find(root, ".missing"), analysis.missing);
  reveal(root, { ".missing": true, ".best-line": line.length, ".ranking": moves.length });
  reveal(root, { ".legend": analysis.listing.some(({ kind }) => kind) });
  const steps = line.map((move, index) =>
    button({ tabindex: index ? -1 : 0 }, onClick(line.slice(0, index + 1)), move),
  );

  refill(find(root, ".best-line .line"), steps);
  refill(find(root, ".ranked"), rankedRows(analysis, onClick, askWhy));
}

/**
 * @param {HTMLElement} root
 * @param {(move: string | undefined) => unknown} preview is given the ranked move under the pointer or the focus
 */
export function previewRankedMoves(root, preview) {
  for (const type of ["pointerover", "pointerleave", "focusin", "focusout"]) {
    find(root, ".ranked").addEventListener(type, ({ target }) => {
      const row = target instanceof Element && type !== "focusout" ? target.closest("button") : null;
      preview(row?.dataset.move);
    });
  }
}
