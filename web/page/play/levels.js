// The choice of an opponent, with the one that the player's games suggest.

/** @import { Level, PlayedGame } from "../types.js" */

import * as api from "../api.js";
import { button, field, find, html, say } from "../dom.js";
import { t } from "../language.js";
import { ownGames } from "../train/played.js";
import { capital, levelNumber, other } from "../words.js";

const RESULTS_FOR_WHITE = new Map([
  ["1-0", "win"],
  ["0-1", "loss"],
  ["1/2-1/2", "draw"],
]);
const RESULTS_FOR_BLACK = new Map([...RESULTS_FOR_WHITE, ["1-0", "loss"], ["0-1", "win"]]);
/** Older games say little of how the player plays now. */
const MOST_GAMES = 500;

/** The level and the player's result, if it was a game against the computer.
 * @type {(game: PlayedGame, levels: Level[]) => { level: string, result: string } | []} */
function againstComputer({ tags, side }, levels) {
  if (side === "both") return [];
  const level = /^Computer \((?:level )?(\w+)/.exec(tags[capital(other(side))] ?? "")?.[1];
  const result = (side === "white" ? RESULTS_FOR_WHITE : RESULTS_FOR_BLACK).get(tags.Result);
  return level && result && levels.some(({ name }) => name === level) ? { level, result } : [];
}

/** @type {(level: Level, index: number) => HTMLElement} */
function choice({ name }, index) {
  const title = t("level-title", { number: index + 1 });
  const number = String(index + 1);
  const radio = html("input", { type: "radio", name: "level", value: name });
  const words = name === number ? [] : [html("span", {}, title)];
  return html("label", { class: name === "master" ? "strongest" : undefined }, radio, `${number} `, ...words);
}

export class LevelChooser {
  #form;
  #levels;
  #hasTables = false;

  /**
   * @param {HTMLFormElement} form
   * @param {Level[]} levels
   */
  constructor(form, levels) {
    this.#form = form;
    this.#levels = levels;
    find(form, ".ladder").append(...levels.map(choice));
    form.addEventListener("change", () => this.#describe());
  }

  get level() {
    return field(this.#form, "level").value;
  }

  set level(name) {
    field(this.#form, "level").value = name;
    this.#describe();
  }

  /** @param {boolean} hasTables whether Master can play */
  set hasTables(hasTables) {
    this.#hasTables = hasTables;
    this.#describe();
  }

  #describe() {
    say(
      find(this.#form, ".strongest span"),
      this.#hasTables ? t("level-title", { number: this.#levels.length }) : t("play-best-available"),
    );
    const number = levelNumber(this.#levels, this.level);
    const isStandIn = this.level === "master" && !this.#hasTables;
    const manner = isStandIn ? t("play-stand-in") : t("level-described", { number });
    say(find(this.#form, ".manner"), number ? manner : "");
  }

  /** Shows the rating, if the player has finished any games against the computer.
   * @param {AbortSignal} signal */
  async suggest(signal) {
    const latest = ownGames().slice(0, MOST_GAMES).reverse();
    const games = latest.flatMap((game) => againstComputer(game, this.#levels));
    if (!games.length) return;
    const { rating, level } = await api.rating(games, signal);
    const take = button(
      {},
      () => (this.level = level),
      t("play-try-level", { number: levelNumber(this.#levels, level) }),
    );
    find(this.#form, ".rating").replaceChildren(t("play-rating", { rating }), " ", take);
  }
}
