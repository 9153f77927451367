// The parts beside a board that several screens share.

/** @import { Game, Grade, Ruling } from "./types.js" */

import { button, find, html, refill, say } from "./dom.js";
import { t } from "./language.js";
import { recall, remember } from "./storage.js";
import { moveNumber, paragraph, rulingSign, sentence } from "./words.js";

/** When so few plies are left on a running draw clock, players are told of it. */
export const CLOCK_WARNING = 40;

/**
 * @param {HTMLElement} root
 * @param {string} headline
 * @param {string} detail
 */
export function showStatus(root, headline, detail) {
  say(find(root, ".status h2"), headline);
  say(find(root, ".status p"), detail);
}

/**
 * Shows a message of the server, if there is one, with the commands between backticks set as code.
 * @param {HTMLElement} element
 * @param {string | null} message
 */
export function showMessage(element, message) {
  const parts = message ? sentence(message).split("`") : [];
  element.replaceChildren(...parts.map((part, index) => (index % 2 ? html("code", {}, part) : part)));
}

/** A value's badge in a list, where words say the same.
 * @type {(ruling: Ruling & Grade) => HTMLElement} */
export const signOf = (ruling) =>
  html("span", { class: `sign ${ruling.value} ${ruling.kind ?? ""}`, "aria-hidden": true }, rulingSign(ruling));

/** @type {(game: Game) => string} */
export function clockWarning({ clock, clock_limit: limit }) {
  const left = (limit ?? Infinity) - clock;
  return clock > 0 && left <= CLOCK_WARNING ? t("clock-warning", { plies: left }) : "";
}

/**
 * What a player has to do, and on a line below it what else he should know.
 * @param {string} task
 * @param {Game} game
 * @param {string} [news] in place of the last move
 */
export function withRemarks(task, game, news) {
  const last = game.moves.length > 0 && t("last-move", { move: game.moves.at(-1) });
  return [task, paragraph(news ?? last, clockWarning(game))].filter(Boolean).join("\n");
}

/** A move's glyphs from its record, its sign from a review, and the side lines to list below its row.
 * @typedef {{ glyphs: string, sign: string, sideLines: HTMLElement[] }} MoveNotes */

/**
 * @param {HTMLElement} list
 * @param {{ start: string, moves: string[] }} game
 * @param {{ current?: number, notes?: (index: number) => MoveNotes, go?: (ply: number) => unknown }} options
 */
export function showMoves(list, { start, moves }, { current = moves.length, notes, go } = {}) {
  /** @type {HTMLElement[]} */
  const rows = [];
  moves.forEach((move, index) => {
    const { number, colour } = moveNumber(start, index);
    if (colour === "white" || !index) rows.push(html("li", {}, html("span", { class: "number" }, `${number}.`)));
    const { glyphs = "", sign = "", sideLines = [] } = notes?.(index) ?? {};
    const isCurrent = index + 1 === current;
    const attributes = { class: `move ${colour}`, "aria-current": isCurrent || undefined };
    const text = [move + glyphs, ...(sign ? [html("b", {}, glyphs ? ` ${sign}` : sign)] : [])];
    const item = go
      ? button({ ...attributes, tabindex: isCurrent || !index ? 0 : -1 }, () => go(index + 1), ...text)
      : html("span", attributes, ...text);
    const row = rows[rows.length - 1];
    row.insertBefore(item, row.querySelector(".variation"));
    row.append(...sideLines);
  });
  refill(list, rows);
  const shown = list.querySelector("[aria-current]");
  if (shown instanceof HTMLElement) list.scrollTop = shown.offsetTop - list.clientHeight / 2;
}

/**
 * Ties the switch "Show where I can go" to what the browser remembers.
 * @param {HTMLElement} root
 * @param {() => void} changed
 */
export function guideSwitch(root, changed) {
  const box = find(root, "[name=guides]", HTMLInputElement);
  box.checked = recall("guides", true);
  box.addEventListener("change", () => {
    remember("guides", box.checked);
    changed();
  });
  return box;
}
