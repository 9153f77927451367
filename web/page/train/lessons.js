// The list of the course's lessons.

/** @import { LessonStanding } from "../types.js" */

import { find, html, refill, say } from "../dom.js";
import { t } from "../language.js";
import { link } from "../links.js";

/** @type {(lesson: LessonStanding, index: number) => HTMLElement} */
function row({ name, title, solved, passed }, index) {
  const href = link("train", { course: "lessons", lesson: name });
  const state = passed ? t("train-passed") : t("train-solved-count", { count: solved });
  return html("li", {}, html("a", { href }, `${index + 1}. ${title}`, html("span", { class: "words" }, state)));
}

/** @type {(card: HTMLElement, lessons: LessonStanding[]) => void} */
export function showLessons(card, lessons) {
  const passed = lessons.filter((lesson) => lesson.passed).length;
  say(find(card, "summary"), t("train-lessons-passed", { passed, all: lessons.length }));
  refill(find(card, "ol"), lessons.map(row));
}
