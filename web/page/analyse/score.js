// The game's card: its players, its moves and side lines, and what its record says.

/** @import { Review, Rules } from "../types.js" */
/** @import { Study } from "./study.js" */
/** @import { Branch } from "./tree.js" */

import { button, find, html, say } from "../dom.js";
import { showMoves } from "../panel.js";
import { moveNumber, playersAndResult, rulesName, sentence } from "../words.js";
import { mistakeSign } from "./review.js";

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

/**
 * @param {HTMLElement} root
 * @param {{ study: Study, start: string, rules: Rules, review?: Review }} shown
 * @param {(branch: Branch) => void} go
 */
export function showScore(root, { study, start, rules, review }, go) {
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
    return html("div", { class: "variation" }, ...steps);
  };

  /** @param {number} index */
  const notes = (index) => {
    const branch = game[index];
    const glyphs = glyphsOf(branch);
    const sign = review ? mistakeSign(review.plies[index]) : "";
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
  say(find(root, ".players"), [playersAndResult(record.tags), record.tags?.Termination].filter(Boolean).join(" · "));
  say(find(root, ".comment"), current.comment);
  const fault = record.tags?.Unread ? [`the game is cut short: it is unread ${record.tags.Unread}`] : [];
  say(find(root, ".warnings"), [...fault, ...(record.warnings ?? [])].map(sentence).join("\n"));
}
