// The parts beside a board that several screens share.

/** @import { Game, Info, Rules } from "./types.js" */

import { button, field, find, html, refill, say, template } from "./dom.js";
import { isUsual } from "./rules.js";
import { recall, remember } from "./storage.js";
import { moveNumber, plies, rulesName, sentence } from "./words.js";

/** When so few plies are left on a running draw clock, players are told of it. */
const CLOCK_WARNING = 40;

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

/** What a player should know beside whose turn it is.
 * @type {(game: Game) => string} */
export function remarks({ clock, moves, rules }) {
  const last = moves.length ? `\nLast move: ${moves.at(-1)}.` : "";
  const left = rules.clock_limit - clock;
  return last + (clock > 0 && left <= CLOCK_WARNING ? ` Drawn in ${plies(left)} unless a man is taken.` : "");
}

/**
 * @param {HTMLElement} list
 * @param {{ start: string, moves: string[] }} game
 * @param {{ current?: number, signs?: string[], go?: (ply: number) => unknown }} options
 */
export function showMoves(list, { start, moves }, { current = moves.length, signs = [], go } = {}) {
  /** @type {HTMLElement[]} */
  const rows = [];
  moves.forEach((move, index) => {
    const { number, colour } = moveNumber(start, index);
    if (colour === "white" || !index) rows.push(html("li", {}, html("span", { class: "number" }, `${number}.`)));
    const isCurrent = index + 1 === current;
    const attributes = { class: `move ${colour}`, "aria-current": isCurrent || undefined };
    const text = [move, ...(signs[index] ? [html("b", {}, signs[index])] : [])];
    const item = go
      ? button({ ...attributes, tabindex: isCurrent || !index ? 0 : -1 }, () => go(index + 1), ...text)
      : html("span", attributes, ...text);
    rows[rows.length - 1].append(item);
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

/** The choice of board and flying in a form. The other rules stay, until another board brings the server's. */
export class RulesFields {
  #form;
  #given;
  #variant = html("p", {});

  /**
   * @param {HTMLFormElement} form
   * @param {Info} info
   */
  constructor(form, info) {
    this.#form = form;
    this.#given = info.rules;
    find(form, ".rules-fields").append(template("rules-fields"), this.#variant);
    form.addEventListener("input", ({ target }) => {
      const isBoard = target instanceof HTMLInputElement && target.name === "men";
      const usual = isBoard && info.boards.find(({ board }) => board === Number(target.value));
      if (usual) {
        const { men, black_men, board } = usual.board === info.rules.board ? info.rules : usual;
        this.rules = { ...info.rules, men, black_men, board, flying: usual.flying };
      }
      this.#nameVariant();
    });
  }

  /** @returns {Rules} */
  get rules() {
    return { ...this.#given, flying: field(this.#form, "flying").checked };
  }

  set rules(rules) {
    this.#given = rules;
    field(this.#form, "men").value = String(rules.board);
    field(this.#form, "flying").checked = rules.flying;
    this.#nameVariant();
  }

  #nameVariant() {
    this.#variant.textContent = `${rulesName(this.rules)}.`;
    this.#variant.hidden = isUsual(this.#given);
  }
}
