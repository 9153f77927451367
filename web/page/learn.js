// How to play, and the lessons of the strategy guide.

/** @import { Choice, Game, Info, Lesson, Visit } from "./types.js" */

import * as api from "./api.js";
import { Board } from "./board/board.js";
import { geometryOf } from "./board/table.js";
import { find, html, say, template } from "./dom.js";
import { t } from "./language.js";
import { link } from "./links.js";
import { withCustom } from "./rules.js";
import { Task } from "./task.js";
import { IDEAS } from "./train/themes.js";
import { paragraph, parseMove, rulesName, sentence, verdictSign, verdictText } from "./words.js";

/** @type {(choice: Choice) => HTMLElement} */
function choiceRow(choice) {
  const sign = html("span", { class: `sign ${choice.value}`, "aria-hidden": true }, verdictSign(choice));
  return html("li", {}, sign, html("b", {}, choice.move), html("span", { class: "words" }, verdictText(choice)));
}

/** @type {(lesson: Lesson, game: Game, info: Info) => Node} */
function lessonCard({ name, men, flying, position, good, bad }, game, info) {
  const card = template("lesson");
  say(find(card, "h3"), t(`guide-title-${name}`));
  say(find(card, ".text"), t(`guide-text-${name}`));
  say(find(card, ".caption"), paragraph(sentence(rulesName(game.rules)), t("side-to-move", { side: game.turn })));
  find(card, "ul").append(choiceRow(good), choiceRow(bad));
  find(card, "a", HTMLAnchorElement).href = link("analyse", { men, flying, position });
  find(card, ".board").ariaLabel = t("board-men", {
    white: game.white.men.join(", "),
    black: game.black.men.join(", "),
  });
  const scene = { white: game.white.men, black: game.black.men, hint: parseMove(good.move) };
  new Board(find(card, ".board")).show({ ...scene, geometry: geometryOf(info, game.rules) });
  return card;
}

/** @type {(idea: string) => HTMLElement} */
function ideaCard(idea) {
  const theme = t(`theme-${idea}`);
  const toPuzzles = { href: link("train", { theme: idea }), "aria-label": t("learn-puzzles-on", { theme }) };
  const parts = [html("h3", {}, theme), html("p", {}, t(`about-${idea}`)), html("a", toPuzzles, t("tab-puzzles"))];
  return html("li", { class: "card" }, ...parts);
}

/** @param {Visit} visit */
export function learn({ root, info, signal }) {
  find(root, ".ideas").append(...IDEAS.map(ideaCard));
  return new Task(find(root, ".task"), signal).run(t("doing-lessons"), async (signal) => {
    const cards = (await api.lessons(signal)).map(async (lesson) => {
      const { men, flying, position } = lesson;
      return lessonCard(lesson, await api.replay(withCustom({ men, flying, position }), signal), info);
    });
    find(root, ".lessons").replaceChildren(...(await Promise.all(cards)));
  });
}
