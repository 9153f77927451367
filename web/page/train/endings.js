// The choice of an ending. Which ones can be won or held depends on the rules, so the coach is asked.

/** @import { Rules } from "../types.js" */

import * as api from "../api.js";
import { find, say } from "../dom.js";
import { t } from "../language.js";
import { Task } from "../task.js";
import { today } from "./progress.js";

/** Whether a game can come to an ending such as `6v4`.
 * @type {(ending: string, rules: Rules) => boolean} */
function canComeUp(ending, { men, black_men }) {
  const sides = ending.split("v").map(Number);
  return Math.max(...sides) <= Math.max(men, black_men) && Math.min(...sides) <= Math.min(men, black_men);
}

/** @type {(wish: object, signal: AbortSignal) => Promise<boolean>} */
async function hasPosition(wish, signal) {
  try {
    await api.exercise({ ...wish, course: "endings", today: today() }, signal);
    return true;
  } catch (error) {
    // Any other refusal, as for missing tables, is shown in its own words.
    if (error instanceof api.ApiError && error.isUnfound) return false;
    throw error;
  }
}

/**
 * Keeps a form from offering an ending or goal that has no position.
 * @param {HTMLFormElement} form
 * @param {{ rules: Rules }} chooser
 * @param {AbortSignal} signal
 * @returns {() => Promise<void>} ends when the form's choice has been checked
 */
export function endingChooser(form, chooser, signal) {
  const ending = find(form, "[name=ending]", HTMLSelectElement);
  const goal = find(form, "[name=goal]", HTMLSelectElement);
  const note = find(form, ".no-goal");
  const task = new Task(find(form, ".task"), signal);
  let checked = Promise.resolve();

  /** @param {AbortSignal} signal */
  async function offerGoals(signal) {
    const wish = { ...chooser.rules, ending: ending.value };
    const lacking = [];
    say(note, "");
    for (const option of goal.options) option.disabled = false;
    for (const option of [...goal.options].filter(({ value }) => value)) {
      option.disabled = Boolean(wish.ending) && !(await hasPosition({ ...wish, goal: option.value }, signal));
      if (option.disabled) lacking.push(option.value);
      if (option.disabled && option.selected) goal.value = "";
    }
    const lacked = lacking.length > 1 ? "both" : lacking[0];
    say(note, lacked ? t("wish-no-goal", { ending: wish.ending, goal: lacked }) : "");
  }

  function check() {
    for (const option of [...ending.options].filter(({ value }) => value)) {
      option.disabled = !canComeUp(option.value, chooser.rules);
      if (option.disabled && option.selected) ending.value = "";
    }
    checked = task.run(t("doing-positions"), offerGoals);
  }

  form.addEventListener("change", ({ target }) => {
    if (target !== goal) check();
  });
  form.closest("details")?.addEventListener("toggle", check, { once: true });
  return () => checked;
}
