// The choice of rules in a form: a board, a known game, or each rule by itself.

/** @import { Info, Rules } from "./types.js" */

import { field, find, html, reveal, say, template } from "./dom.js";
import { isSameGame, isUsual, RULE_FIELDS } from "./rules.js";
import { rulesName } from "./words.js";

const FEWEST_MEN = 3;
const MOST_MEN = 12;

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
    /** @param {string} name */
    const input = (name) => field(this.#form, name);
    return {
      men: Number(input("men").value),
      black_men: Number(input("black_men").value),
      board: Number(input("board").value),
      flying: input("flying").checked,
      lasker: input("lasker").checked,
      from_mills: input("from_mills").value,
      full_board: input("full_board").value,
      clock_limit: input("clock_limit").value ? Number(input("clock_limit").value) : "none",
    };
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
