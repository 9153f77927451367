// The choice of rules in a form: a board's usual game, a known game, or each rule by itself.

/** @import { Geometry, Info, Rules } from "./types.js" */

import { field, find, html, reveal, say, template } from "./dom.js";
import { t } from "./language.js";
import { RULE_OPTIONS } from "./rule-options.js";
import { isSameGame, isUsual, RULE_FIELDS, typed } from "./rules.js";
import { rulesName } from "./words.js";

const FEWEST_MEN = 3;
const MOST_MEN = 12;
const FIELDS = RULE_FIELDS.filter((name) => name !== "board");

/** The control for a switch or a choice.
 * @type {(option: (typeof RULE_OPTIONS)[number]) => HTMLElement} */
function control({ name, input, choices }) {
  const label = t(`option-${name}`);
  if (input === "switch") return html("label", { class: "switch" }, html("input", { type: "checkbox", name }), label);
  const options = choices.map(({ value }) => html("option", { value: String(value) }, t(`choice-${name}`, { value })));
  return html("label", { class: "field" }, label, html("select", { name }, ...options));
}

/** The game that a board is named for, with the server's minor options.
 * @type {(info: Info, geometry: Geometry) => Rules} */
function usualGame({ rules }, { board, flying }) {
  const isServers = board === rules.board;
  return { ...rules, men: board, black_men: board, board, lasker: false, flying: isServers ? rules.flying : flying };
}

export class RulesFields {
  #form;
  #info;
  /** It has no field of its own: the first row of choices sets it, but names whole games. */
  #board;
  /** The last rules that were no board's usual game. They stay on offer beside those.
   * @type {Rules | undefined} */
  #other;

  /**
   * @param {HTMLFormElement} form has an element of the class `rules-fields`
   * @param {Info} info
   * @param {() => void} [changed] is called when the user changes a rule
   */
  constructor(form, info, changed) {
    this.#form = form;
    this.#info = info;
    this.#board = info.rules.board;
    const place = find(form, ".rules-fields");
    place.append(template("rules-fields"));
    // The template places the options that need a form of their own. The others are folded away.
    const others = RULE_OPTIONS.filter(({ name }) => !form.elements.namedItem(name));
    find(place, ".other-rules").replaceWith(...others.map(control));
    field(form, "game").prepend(...info.games.map(({ name }) => html("option", { value: name }, t(`variant-${name}`))));
    for (const name of ["men", "black_men"]) {
      for (let men = FEWEST_MEN; men <= MOST_MEN; men++) field(form, name).append(html("option", {}, String(men)));
    }
    this.rules = info.rules;

    place.addEventListener("input", ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      const game = name === "game" && info.games.find((game) => game.name === value);
      const usual = name === "board" && info.boards.find(({ board }) => board === Number(value));
      if (game) this.#fill(game.rules);
      if (usual) this.#fill(usualGame(info, usual));
      if (name === "board" && !usual && this.#other) this.#fill(this.#other);
      this.#name();
      changed?.();
    });
  }

  /** @returns {Rules} */
  get rules() {
    const entries = FIELDS.map((name) => {
      const input = field(this.#form, name);
      return [name, input.type === "checkbox" ? input.checked : typed(input.value || "none")];
    });
    return { ...Object.fromEntries(entries), board: this.#board };
  }

  set rules(rules) {
    this.#other = undefined;
    this.#fill(rules);
    this.#name();
  }

  /** @param {Rules} rules */
  #fill(rules) {
    this.#board = rules.board;
    for (const name of FIELDS) {
      const value = rules[name];
      if (typeof value === "boolean") field(this.#form, name).checked = value;
      else field(this.#form, name).value = value === "none" ? "" : String(value);
    }
  }

  /** Says which game the fields make, since some of them may be folded away. */
  #name() {
    const { rules } = this;
    const known = this.#info.games.find((game) => isSameGame(game.rules, rules));
    const usual = this.#info.boards.find((geometry) =>
      isSameGame({ ...usualGame(this.#info, geometry), flying: rules.flying }, rules),
    );
    if (!usual) {
      this.#other = rules;
      say(find(this.#form, ".other-game span"), known ? t(`variant-${known.name}`) : t("form-other"));
    }
    field(this.#form, "game").value = known?.name ?? "";
    field(this.#form, "board").value = usual ? String(usual.board) : "other";
    say(find(this.#form, ".variant"), `${rulesName(rules)}.`);
    reveal(this.#form, { ".variant": !isUsual(rules), ".other-game": this.#other });
  }
}
