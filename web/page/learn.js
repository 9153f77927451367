// How to play, and the lessons of the strategy guide.

/** @import { Choice, Game, Info, Lesson, Visit } from "./types.js" */

import * as api from "./api.js";
import { Board } from "./board/board.js";
import { geometryOf } from "./board/table.js";
import { find, html, say, template } from "./dom.js";
import { link } from "./links.js";
import { withCustom } from "./rules.js";
import { Task } from "./task.js";
import { capital, parseMove, rulesName, verdictSign, verdictText } from "./words.js";

/** @type {(choice: Choice) => HTMLElement} */
function choiceRow(choice) {
  const sign = html("span", { class: `sign ${choice.value}`, "aria-hidden": true }, verdictSign(choice));
  return html("li", {}, sign, html("b", {}, choice.move), html("span", { class: "words" }, verdictText(choice)));
}

/** @type {(lesson: Lesson, game: Game, info: Info) => Node} */
function lessonCard({ title, text, men, flying, position, good, bad }, game, info) {
  const card = template("lesson");
  say(find(card, "h3"), title);
  say(find(card, ".text"), text);
  say(find(card, ".caption"), `${rulesName(game.rules)}. ${capital(game.turn)} to move.`);
  find(card, "ul").append(choiceRow(good), choiceRow(bad));
  find(card, "a", HTMLAnchorElement).href = link("analyse", { men, flying, position });
  find(card, ".board").ariaLabel = `White on ${game.white.men.join(", ")}. Black on ${game.black.men.join(", ")}.`;
  const scene = { white: game.white.men, black: game.black.men, hint: parseMove(good.move) };
  new Board(find(card, ".board")).show({ ...scene, geometry: geometryOf(info, game.rules) });
  return card;
}

/** @param {Visit} visit */
export function learn({ root, info, signal }) {
  return new Task(find(root, ".task"), signal).run("Loading the lessons", async (signal) => {
    const cards = (await api.lessons(signal)).map(async (lesson) => {
      const { men, flying, position } = lesson;
      return lessonCard(lesson, await api.replay(withCustom({ men, flying, position }), signal), info);
    });
    find(root, ".lessons").replaceChildren(...(await Promise.all(cards)));
  });
}
