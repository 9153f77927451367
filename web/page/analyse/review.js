// A game's review: the chart of its value, and the moves that changed it.

/** @import { Level, Outcome, Review, ReviewedPly } from "../types.js" */

import { button, find, html, refill, say, svg } from "../dom.js";
import { t } from "../language.js";
import { showMessage } from "../panel.js";
import { whyButton } from "../why.js";
import { levelNumber, moveNumber } from "../words.js";

/** @type {Record<Outcome, number>} */
const WORTH = { win: 1, draw: 0, loss: -1, unknown: NaN };
const WIDTH = 340;
const HEIGHT = 96;
const SWING = 34;

/** As in an annotated PGN: `??` turns a win into a loss.
 * @type {(ply: ReviewedPly) => string} */
const mistakeSign = ({ mark }) => mark ?? "";

/** @type {(ply: ReviewedPly) => string} */
export const plySign = (ply) => mistakeSign(ply) || (ply.remark?.mark ?? "");

/** How each side has played.
 * @type {(review: Review, levels: Level[]) => string} */
function conclusion(review, levels) {
  const lines = /** @type {const} */ (["white", "black"]).map((colour) => {
    const { accuracy, level } = review[colour];
    const facts = { side: colour, percent: accuracy, rated: level !== null, number: levelNumber(levels, level) };
    return accuracy === null ? "" : t("accuracy-of-side", facts);
  });
  return lines.filter(Boolean).join("\n");
}

/** @type {(start: string, plies: ReviewedPly[], current: number, go: (ply: number) => void) => SVGElement} */
function chart(start, plies, current, go) {
  const step = WIDTH / (plies.length + 1);
  /** @type {(outcome: Outcome, index: number) => number} */
  const height = (outcome, index) => WORTH[outcome] * SWING * (moveNumber(start, index).colour === "white" ? -1 : 1);
  const heights = [height(plies[0].before, 0), ...plies.map(({ after }, index) => height(after, index))];
  /** @type {(name: string, fits: (y: number) => boolean, from: number, to: number) => SVGElement} */
  const band = (name, fits, from, to) => {
    const bars = heights.map((y, ply) => (fits(y) ? `M${ply * step} ${from}h${step}V${to}h${-step}Z` : ""));
    return svg("path", { class: name, d: bars.join("") });
  };
  const joined = heights.map((y, ply) => (Number.isNaN(heights[ply - 1] ?? NaN) ? `M${ply * step} ${y}` : `V${y}`));
  const curve = joined.map((join, ply) => (Number.isNaN(heights[ply]) ? "" : `${join}h${step}`)).join("");
  const dots = plies.flatMap((ply, index) =>
    mistakeSign(ply) ? [svg("circle", { cx: (index + 1) * step, cy: heights[index + 1], r: 5.5 })] : [],
  );
  const label = t("review-chart");
  const picture = svg(
    "svg",
    { viewBox: `0 ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    band("unknown", Number.isNaN, -HEIGHT / 2, HEIGHT / 2),
    band("white", (y) => y < 0, 0, -SWING),
    band("black", (y) => y > 0, 0, SWING),
    svg("path", { class: "curve", d: curve }),
    svg("path", { class: "cursor", d: `M${(current + 0.5) * step} ${-HEIGHT / 2}v${HEIGHT}` }),
    ...dots,
  );
  picture.addEventListener("click", ({ clientX }) => {
    const { left, width } = picture.getBoundingClientRect();
    go(Math.floor(((clientX - left) / width) * heights.length));
  });
  return picture;
}

/** The layout of `screens.css` in which the game has a column of its own. */
const THREE_COLUMNS = "(min-width: 1180px) and (orientation: landscape)";

/**
 * Keeps the review in sight of the board: below the game's moves if those are beside it, and else below the status.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function placeReview(root, signal) {
  const layout = matchMedia(THREE_COLUMNS);
  const place = () => find(root, layout.matches ? ".record .grows" : ".lead").after(find(root, ".report"));
  layout.addEventListener("change", place, { signal });
  place();
}

/**
 * @param {HTMLElement} section
 * @param {{ start: string, levels: Level[], review: Review, current: number }} game
 * @param {(ply: number) => void} go
 * @param {(ply: number) => void} askWhy explains the move that was played after so many plies
 */
export function showReview(section, { start, levels, review, current }, go, askWhy) {
  const { plies, missing } = review;
  find(section, ".plot").replaceChildren(chart(start, plies, current, go));
  const rows = plies.flatMap((ply, index) => {
    if (!plySign(ply)) return [];
    const { text, colour } = moveNumber(start, index);
    const best = ply.best === ply.move ? "" : ` · ${t("review-best", { move: ply.best })}`;
    const move = html("span", {}, html("b", {}, `${text} ${ply.move}${plySign(ply)}`), best);
    const idea = ply.why?.title;
    const mistake = { side: colour, had: ply.before, left: ply.after, named: Boolean(idea), idea };
    const words = ply.remark?.text ?? t("review-mistake", mistake);
    const attributes = { "aria-current": index === current || undefined };
    return [
      html(
        "li",
        { class: ply.mistake ? "mistake" : "remark" },
        button(attributes, () => go(index), move, html("span", { class: "words" }, words)),
        ...(ply.why ? [whyButton(ply.move, () => askWhy(index))] : []),
      ),
    ];
  });
  refill(find(section, ".mistakes"), rows);
  say(find(section, ".conclusion"), conclusion(review, levels));
  const mistakes = plies.filter(mistakeSign);
  const unknown = plies.filter(({ before, after }) => before === "unknown" || after === "unknown").length;
  const tally = unknown
    ? t("review-gaps", { unknown, plies: plies.length })
    : t("review-tally", { count: mistakes.length });
  say(find(section, ".tally"), tally);
  showMessage(find(section, ".gaps"), missing);
}
