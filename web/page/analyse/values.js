// The value of a position, its ranked moves and its best line.

/** @import { Analysis, Game, GradedMove, Ruling } from "../types.js" */

import { button, find, html, isSecondClick, refill, reveal, say } from "../dom.js";
import { t } from "../language.js";
import { CLOCK_WARNING, showMessage, showStatus, signOf } from "../panel.js";
import { whyButton } from "../why.js";
import { capital, endingText, listedText, other, paragraph, resultText, sentence } from "../words.js";

/** The clock, where it is about to run out or has a say in the result.
 * @type {(game: Game, ruling: Ruling) => string} */
function clockText({ clock, clock_limit: limit }, { value, plies: depth, drawn_by }) {
  if (limit === null || clock === 0) return "";
  const hasSay = drawn_by === "clock" || (value !== "draw" && depth === null);
  return hasSay || limit - clock <= CLOCK_WARNING ? t("analysis-clock", { clock, limit }) : "";
}

/** The result under the rules, and a remark on it.
 * @type {(game: Game, analysis: Analysis) => [string, string]} */
function summary(game, { by_rules: ruling, without_draw_rules: spoiled, ...tables }) {
  const { turn, result } = game;
  if (result) return [resultText(result), sentence(endingText(result, game.rules))];
  const toMove = paragraph(t("side-to-move", { side: turn }), clockText(game, ruling));
  /** @type {(value: string) => string} */
  const winnerBy = (value) => (value === "win" ? turn : other(turn));
  /** @type {(how: string, plies?: number | null) => string} */
  const wins = (how, plies) => t("value-winner", { side: winnerBy(ruling.value), how, plies });
  if (ruling.value === "unknown") return [t("analysis-unknown", { value: ruling.text }), toMove];
  if (ruling.drawn_by) {
    const without = spoiled?.plies
      ? t("analysis-spoiled", { side: winnerBy(spoiled.value), plies: spoiled.plies })
      : "";
    return [capital(ruling.text), paragraph(toMove, without)];
  }
  if (ruling.value === "draw") return [t("draw"), paragraph(toMove, t("analysis-drawn"))];
  if (ruling.plies === null) {
    return [wins(tables.metric === "depth-to-end" && tables.plies ? "least" : "plain", tables.plies), toMove];
  }
  if (ruling.metric === "depth-to-end") return [wins("exact", ruling.plies), toMove];
  return [wins("plain"), paragraph(toMove, t("analysis-next-capture", { plies: ruling.plies }))];
}

/** @param {Ruling} ruling */
function certaintyOf({ value, unproved }) {
  if (value !== "unknown") return t("analysis-exact");
  return unproved ? t("analysis-uncertain") : t("analysis-no-tables");
}

/** @typedef {(moves: string[]) => (event: MouseEvent) => unknown} OnClick */

/** @type {(ruled: GradedMove, text: string, onClick: OnClick) => HTMLElement} */
function rankedButton(ruled, text, onClick) {
  const { move } = ruled;
  const words = html("span", { class: "words" }, text);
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
    const text = listedText(ruled.text, ruled.drawn_by ? {} : ruled, images);
    const isMistake = ruled.value !== position.value && ![ruled.value, position.value].includes("unknown");
    const why = isMistake ? [whyButton(move, () => askWhy(move))] : [];
    return [html("li", {}, rankedButton(ruled, text, onClick), ...why)];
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
