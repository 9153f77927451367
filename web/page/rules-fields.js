// The choice of rules in a form: a board, a known game, or each rule by itself.

/** @import { Info, Rules } from "./types.js" */

import { field, find, html, reveal, say, template } from "./dom.js";
import { RULE_OPTIONS } from "./rule-options.js";
import { isSameGame, isUsual, RULE_FIELDS, typed } from "./rules.js";
import { rulesName } from "./words.js";

const FEWEST_MEN = 3;
const MOST_MEN = 12;

/** The control for a switch or a choice.
 * @type {(option: (typeof RULE_OPTIONS)[number]) => HTMLElement} */
function control({ name, label, input, choices }) {
  if (input === "switch") return html("label", { class: "switch" }, html("input", { type: "checkbox", name }), label);
  const options = choices.map((choice) => html("option", { value: String(choice.value) }, choice.label));
  return html("label", { class: "field" }, label, html("select", { name }, ...options));
}

export class RulesFields {
  #form;
  #games;

  /**
   * @param {HTMLFormElement} form has an element of the class `rules-fields`
   * @param {Info} info
   * @param {() => void} [changed] is called when the user changes a rule
   */
  constructor(form, info, changed) {
    this.#form = form;
    this.#games = info.games;
    const place = find(form, ".rules-fields");
    place.append(template("rules-fields"));
    // The template places the options that need a form of their own. The others are folded away.
    const others = RULE_OPTIONS.filter(({ name }) => !form.elements.namedItem(name));
    find(place, ".other-rules").replaceWith(...others.map(control));
    field(form, "game").prepend(...info.games.map(({ name, title }) => html("option", { value: name }, title)));
    for (const name of ["men", "black_men"]) {
      for (let men = FEWEST_MEN; men <= MOST_MEN; men++) field(form, name).append(html("option", {}, String(men)));
    }
    this.rules = info.rules;

    place.addEventListener("input", ({ target }) => {
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      const game = name === "game" && info.games.find((game) => game.name === value);
      const usual = name === "board" && info.boards.find(({ board }) => board === Number(value));
      if (game) this.#fill(game.rules);
      if (usual) {
        // A board brings its own men and flying, and the server's other options.
        const { men, black_men, board } = usual.board === info.rules.board ? info.rules : usual;
        this.#fill({ ...info.rules, men, black_men, board, flying: usual.flying });
      }
      this.#name();
      changed?.();
    });
  }

  /** @returns {Rules} */
  get rules() {
    const entries = RULE_FIELDS.map((name) => {
      const input = field(this.#form, name);
      return [name, input.type === "checkbox" ? input.checked : typed(input.value || "none")];
    });
    return Object.fromEntries(entries);
  }

  set rules(rules) {
    this.#fill(rules);
    this.#name();
  }

  /** @param {Rules} rules */
  #fill(rules) {
    for (const name of RULE_FIELDS) {
      const value = rules[name];
      if (typeof value === "boolean") field(this.#form, name).checked = value;
      else field(this.#form, name).value = value === "none" ? "" : String(value);
    }
  }

  /** Says which game the fields make, since some of them may be folded away. */
  #name() {
    const { rules } = this;
    field(this.#form, "game").value = this.#games.find((game) => isSameGame(game.rules, rules))?.name ?? "";
    say(find(this.#form, ".variant"), `${rulesName(rules)}.`);
    reveal(this.#form, { ".variant": !isUsual(rules) });
  }
}
