// The game's card: its players, its moves and side lines, and what its record says.

/** @import { Result, Review, Rules } from "../types.js" */
/** @import { Study } from "./study.js" */
/** @import { Branch } from "./tree.js" */

import { button, find, html, reveal, say } from "../dom.js";
import { t } from "../language.js";
import { showMoves } from "../panel.js";
import { moveNumber, playersAndResult, rulesName, sentence, terminationText } from "../words.js";
import { faultOf, hasResult } from "./endings.js";
import { plySign } from "./review.js";

/** PGN's glyphs from 1 on, which judge a move. Any other is shown by its number. */
const JUDGEMENTS = ["!", "?", "!!", "??", "!?", "?!"];

/** @type {(branch: Branch) => string} */
function glyphsOf({ glyphs }) {
  const texts = glyphs.map((glyph, index) => {
    const judgement = index === 0 ? JUDGEMENTS[glyph - 1] : undefined;
    return judgement ?? ` $${glyph}`;
  });
  return texts.join("");
}

/** A side line may end with one of its own, which is a row by itself.
 * @type {(line: Element) => Element} */
function lastRowOf(line) {
  const last = line.lastElementChild;
  return last?.matches(".variation") ? lastRowOf(last) : line;
}

/**
 * @param {HTMLElement} root
 * @param {{ study: Study, start: string, rules: Rules, review?: Review, result?: Result | null }} shown `result` is
 *   that of the game by the rules
 * @param {(branch: Branch) => void} go
 */
export function showScore(root, { study, start, rules, review, result }, go) {
  const { tree, current, record } = study;
  const game = tree.end.path;

  /** @type {(line: Branch[]) => HTMLElement} */
  const sideLine = (line) => {
    const steps = line.flatMap((branch, index) => {
      const { text, colour } = moveNumber(start, branch.ply - 1);
      const isNumbered = colour === "white" || !index || line[index - 1].alternatives.length > 0;
      const isCurrent = branch === current;
      const attributes = { "aria-current": isCurrent || undefined, tabindex: isCurrent || !index ? 0 : -1 };
      const label = `${isNumbered ? `${text} ` : ""}${branch.move}${glyphsOf(branch)}`;
      return [button(attributes, () => go(branch), label), ...branch.alternatives.map(sideLine)];
    });
    // Without brackets, a line within a line reads as its next move: "2. d2 b4 2… f4".
    const element = html("div", { class: "variation" }, "(", ...steps);
    lastRowOf(element).append(")");
    return element;
  };

  /** @param {number} index */
  const notes = (index) => {
    const branch = game[index];
    const glyphs = glyphsOf(branch);
    const sign = review ? plySign(review.plies[index]) : "";
    const sequel = branch === tree.end && tree.sequel.length ? [tree.sequel] : [];
    return {
      glyphs: glyphs === sign ? "" : glyphs,
      sign,
      sideLines: [...branch.alternatives, ...sequel].map(sideLine),
    };
  };
  showMoves(
    find(root, ".moves"),
    { start, moves: tree.end.moves },
    { current: study.isInSideLine ? 0 : current.ply, notes, go: (ply) => go(game[ply - 1]) },
  );

  say(find(root, ".rules"), rulesName(rules));
  const isRuled = result && !hasResult(record.tags);
  const tags = isRuled ? { ...record.tags, Result: result.score, Termination: result.reason } : record.tags;
  const termination = tags?.Termination && terminationText(tags.Termination, result, rules);
  say(find(root, ".players"), [playersAndResult(tags), termination].filter(Boolean).join(" · "));
  say(find(root, ".comment"), study.commentOn(current));
  const fault = faultOf(record) ? [t("analysis-cut-short", { fault: faultOf(record) })] : [];
  say(find(root, ".warnings"), [...fault, ...(record.warnings ?? [])].map(sentence).join("\n"));
  reveal(root, { ".mending": fault.length && !study.isInSideLine, "[data-do=edit]": record.source });
}
