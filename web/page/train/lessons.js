// The list of the course's lessons.

/** @import { LessonStanding } from "../types.js" */

import { find, html, refill, say } from "../dom.js";
import { link } from "../links.js";

/** @type {(lesson: LessonStanding, index: number) => HTMLElement} */
function row({ name, title, solved, passed }, index) {
  const href = link("train", { course: "lessons", lesson: name });
  const state = passed ? "passed" : `${solved || "none"} solved`;
  return html("li", {}, html("a", { href }, `${index + 1}. ${title}`, html("span", { class: "words" }, state)));
}

/** @type {(card: HTMLElement, lessons: LessonStanding[]) => void} */
export function showLessons(card, lessons) {
  const passed = lessons.filter((lesson) => lesson.passed).length;
  say(find(card, "summary"), `All lessons: ${passed} of ${lessons.length} passed`);
  refill(find(card, "ol"), lessons.map(row));
}
