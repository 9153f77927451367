// A game on a board, between the two players' names and men.

/** @import { Colour, Game, Geometry, GradedMove, Info, Rules, Time } from "../types.js" */

import { find, html, template } from "../dom.js";
import { t } from "../language.js";
import { soundChange } from "../sounds.js";
import { TimeFaces } from "../time.js";
import { other, parseMove, sideName } from "../words.js";
import { Board } from "./board.js";
import { Picker } from "./picker.js";

/**
 * @typedef {object} Setting
 * @property {Game} game
 * @property {boolean} active whether the user may move
 * @property {Partial<Record<Colour, string>>} [names]
 * @property {Colour} [near] the player below the board
 * @property {boolean} [guides]
 * @property {string} [hint]
 * @property {string[]} [noted] the points to look at
 * @property {GradedMove[]} [values]
 */

/** @type {(info: Info, rules: Rules) => Geometry} */
export const geometryOf = (info, rules) => info.boards.find(({ board }) => board === rules.board) ?? info.boards[0];

/** @type {(colour: Colour, count: number, label: string) => HTMLElement} */
function pile(colour, count, label) {
  const men = Array.from({ length: count }, () => html("i", { class: `chip ${colour}` }));
  return html("span", { class: "pile" }, ...(count ? [html("span", {}, ...men), label] : []));
}

/** @type {(bar: HTMLElement, colour: Colour, setting: Setting, time: HTMLElement) => void} */
function showPlayer(bar, colour, { game, names }, time) {
  const taken = game[other(colour)].lost;
  const { hand } = game[colour];
  bar.classList.toggle("to-move", game.turn === colour && !game.result);
  bar.replaceChildren(
    html("i", { class: `chip ${colour}`, role: "img", "aria-label": sideName(colour) }),
    html("bdi", { class: "name" }, names?.[colour] || sideName(colour)),
    pile(other(colour), taken, t("pile-taken", { count: taken })),
    pile(colour, hand, t("pile-hand", { count: hand })),
    time,
  );
}

export class Table {
  #root;
  #info;
  #board;
  #time = new TimeFaces();
  /** @type {{ setting: Setting, picker: Picker } | undefined} */
  #shown;

  /**
   * @param {HTMLElement} root
   * @param {Info} info
   * @param {{ move: (text: string) => unknown, picked?: () => void, sharesArrows?: boolean }} listener
   */
  constructor(root, info, { move, picked, sharesArrows }) {
    root.append(template("table"));
    this.#root = root;
    this.#info = info;
    /** @param {(picker: Picker) => void} action */
    const act = (action) => {
      if (!this.#shown?.setting.active || this.#shown.picker.chosen) return;
      const { setting, picker } = this.#shown;
      action(picker);
      this.show(setting);
      picked?.();
      if (picker.chosen) move(picker.chosen);
    };
    this.#board = new Board(find(root, ".board"), {
      pick: (point) => act((picker) => picker.pick(point)),
      cancel: () => act((picker) => picker.cancel()),
      sharesArrows,
    });
  }

  /**
   * A half-made move is kept for as long as `setting.game` is the same object.
   * @param {Setting} setting
   */
  show(setting) {
    const { game, active, near = "white", guides, hint, noted, values = [] } = setting;
    const picker = this.#shown?.setting.game === game ? this.#shown.picker : new Picker(game);
    if (this.#shown) soundChange(this.#shown.setting.game, game);
    this.#shown = { setting, picker };
    this.#board.show({
      ...picker.scene(active),
      geometry: geometryOf(this.#info, game.rules),
      guides,
      noted,
      hint: hint && !picker.chosen ? parseMove(hint) : undefined,
      marks: picker.marks(values),
    });
    this.#root.dataset.position = game.position;
    showPlayer(find(this.#root, ".player.near"), near, setting, this.#time.faces[near]);
    showPlayer(find(this.#root, ".player.far"), other(near), setting, this.#time.faces[other(near)]);
  }

  /** @param {Time | null | undefined} time as it stands now */
  showTime(time) {
    this.#time.show(time);
  }

  /** Takes back a move that the server has not accepted. */
  retract() {
    const setting = this.#shown?.setting;
    this.#shown = undefined;
    if (setting) this.show(setting);
  }

  instruction() {
    return this.#shown?.picker.instruction() ?? "";
  }

  /** On a small screen, a list may be far from the board that it changes. */
  bringIntoView() {
    const { top, bottom, height } = find(this.#root, ".board").getBoundingClientRect();
    const unseen = Math.max(0, -top) + Math.max(0, bottom - innerHeight);
    if (unseen > height / 4) this.#root.scrollIntoView({ block: "nearest" });
  }

  focus() {
    this.#board.focus();
  }
}
