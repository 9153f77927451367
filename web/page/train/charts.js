// The summary of a player's games, as bar charts.

/** @import { Summary } from "../types.js" */

import { find, html, reveal, say } from "../dom.js";
import { t } from "../language.js";
import { link } from "../links.js";

const PHASES = ["placing", "sliding", "ending"];

/** @typedef {{ label: Node | string, part: number, whole: number, figure?: string }} Bar */

/** @type {(bar: Bar) => HTMLElement} */
function barRow({ label, part, whole, figure = String(part) }) {
  const fill = html("i");
  fill.style.width = `${(100 * part) / (whole || 1)}%`;
  return html("li", {}, html("span", {}, label), html("span", { class: "bar" }, fill), html("b", {}, figure));
}

/** @type {(summary: Summary) => Record<string, Bar[]>} */
function charts({ games, won, drawn, lost, lost_by: by, lost_in: phases, accuracy, kinds, mistakes }) {
  const blockades = by.blockade ?? 0;
  const captures = by["two-men"] ?? 0;
  /** @type {(parts: [string, number][], whole: number) => Bar[]} */
  const bars = (parts, whole) => parts.map(([label, part]) => ({ label, part, whole }));
  /** @type {[string, number][]} */
  const ways = [
    [t("chart-blockade"), blockades],
    [t("chart-two-men"), captures],
    [t("chart-given-up"), lost - blockades - captures],
  ];
  /** @type {[string, number][]} */
  const decided = PHASES.map((phase) => [t("chart-last-mistake", { phase }), phases[phase] ?? 0]);
  return {
    results: bars(
      [
        [t("chart-won"), won],
        [t("chart-drawn"), drawn],
        [t("chart-lost"), lost],
      ],
      games,
    ),
    accuracy: PHASES.filter((phase) => accuracy[phase]).map((phase) => {
      const { kept, moves } = accuracy[phase];
      const figure = t("chart-share", { percent: Math.floor((100 * kept) / moves), moves });
      return { label: t(`phase-${phase}`), part: kept, whole: moves, figure };
    }),
    kinds: kinds.map(({ idea, title, count }) => ({
      label: idea ? html("a", { href: link("train", { theme: idea }) }, title) : title,
      part: count,
      whole: mistakes.length,
    })),
    losses: lost ? bars([...ways, ...decided], lost) : [],
  };
}

/**
 * @param {HTMLElement} section
 * @param {Summary} summary
 */
export function showSummary(section, summary) {
  for (const [name, bars] of Object.entries(charts(summary))) {
    find(section, `.${name} ul`).replaceChildren(...bars.map(barRow));
    reveal(section, { [`.${name}`]: bars.length });
  }
  const repeats = summary.repeats.map(({ rules, position, played, better, count }) => {
    const words = html("span", { class: "words" }, t("chart-better", { played, better }));
    return html(
      "li",
      {},
      html("a", { href: link("analyse", { ...rules, position }) }, t("chart-times", { count }), words),
    );
  });
  find(section, ".repeats ol").replaceChildren(...repeats);
  reveal(section, { ".repeats": repeats.length, "[data-do=train]": summary.mistakes.length });
  say(find(section, ".gaps"), summary.unvalued ? t("chart-gaps", { count: summary.unvalued }) : "");
}
