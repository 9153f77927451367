// How to play, and the lessons of the strategy guide.

/** @import { Rules, Verdict, Visit } from "./types.js" */

import * as api from "./api.js";
import { Board } from "./board/board.js";
import { geometryOf } from "./board/table.js";
import { find, html, say, template } from "./dom.js";
import { link } from "./links.js";
import { withCustom } from "./rules.js";
import { capital, parseMove, rulesName, verdictSign, verdictText } from "./words.js";

/** @typedef {Verdict & { move: string }} Choice */
/** @typedef {Rules & { title: string, text: string, position: string, good: Choice, bad: Choice }} Lesson */

/** @type {(choice: Choice) => HTMLElement} */
function choiceRow(choice) {
  const sign = html("span", { class: `sign ${choice.value}`, "aria-hidden": true }, verdictSign(choice));
  return html("li", {}, sign, html("b", {}, choice.move), html("span", { class: "words" }, verdictText(choice)));
}

/** @param {Visit} visit */
export async function learn({ root, info, signal }) {
  /** @type {Lesson[]} */
  const lessons = await (await fetch("lessons.json", { signal })).json();
  for (const { title, text, men, flying, position, good, bad } of lessons) {
    const game = await api.replay(withCustom({ men, flying, position }), signal);
    const card = template("lesson");
    const caption = `${rulesName(game.rules)}. ${capital(game.turn)} to move.`;
    say(find(card, "h3"), title);
    say(find(card, ".text"), text);
    say(find(card, ".caption"), caption);
    find(card, "ul").append(choiceRow(good), choiceRow(bad));
    find(card, "a", HTMLAnchorElement).href = link("analyse", { men, flying, position });
    find(card, ".board").ariaLabel = `White on ${game.white.men.join(", ")}. Black on ${game.black.men.join(", ")}.`;
    const scene = { white: game.white.men, black: game.black.men, hint: parseMove(good.move) };
    new Board(find(card, ".board")).show({ ...scene, geometry: geometryOf(info, game.rules) });
    find(root, ".lessons").append(card);
  }
}
