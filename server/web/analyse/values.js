// The value of a position, its ranked moves and its best line.

/** @import { Analysis, Game, RankedMove } from "../types.js" */

import { button, find, html, refill, reveal, say } from "../dom.js";
import { showMessage, showStatus } from "../panel.js";
import { capital, other, plies, resultText, sentence, verdictSign, verdictText } from "../words.js";

/** @type {(game: Game, analysis: Analysis) => [string, string]} */
function summary({ turn, result }, { value, plies: depth, metric, stands }) {
  const toMove = `${capital(turn)} to move.`;
  if (result) return [resultText(result), sentence(result.reason)];
  if (value === "unknown") return ["Value unknown", toMove];
  if (depth === null) return ["Draw", `${toMove} Neither side can force a win.`];
  const wins = `${capital(value === "win" ? turn : other(turn))} wins`;
  const caveat =
    stands === null
      ? " The 100-ply rule or a repetition may yet make it a draw."
      : stands
        ? ""
        : " But the 100-ply rule makes it a draw.";
  if (metric === "depth-to-end") return [`${wins} in ${plies(depth)}`, toMove + caveat];
  return [wins, `${toMove} The next capture, placement or blockade comes in ${plies(depth)}.${caveat}`];
}

/** @type {(ranked: RankedMove, play: (moves: string[]) => void) => HTMLElement} */
function rankedRow(ranked, play) {
  const { move, value, replies, losing_replies: losing } = ranked;
  const sign = html("span", { class: `sign ${value}`, "aria-hidden": true }, verdictSign(ranked));
  const traps = losing ? `; ${losing} of ${replies} replies lose${losing === 1 ? "s" : ""}` : "";
  const words = html("span", { class: "words" }, verdictText(ranked) + traps);
  const row = button({ "data-move": move }, () => play([move]), sign, html("b", {}, move), words);
  return html("li", {}, row);
}

/**
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {Analysis | undefined} analysis nothing while it is on its way
 * @param {(moves: string[]) => void} play
 */
export function showValues(root, game, analysis, play) {
  root.classList.toggle("waiting", !analysis);
  if (!analysis) return;
  const { value, missing, moves, line } = analysis;
  showStatus(root, ...summary(game, analysis));
  say(find(root, ".certainty"), value === "unknown" ? "No tables" : "Exact");
  find(root, ".certainty").classList.toggle("exact", value !== "unknown");
  showMessage(find(root, ".missing"), missing);
  reveal(root, { ".best-line": line.length, ".ranking": moves.length });
  const steps = line.map((move, index) =>
    button({ tabindex: index ? -1 : 0 }, () => play(line.slice(0, index + 1)), move),
  );
  refill(find(root, ".best-line .line"), steps);
  const rows = moves.map((ranked) => rankedRow(ranked, play));
  refill(find(root, ".ranked"), rows);
}
