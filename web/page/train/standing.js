// The card of the player's progress.

/** @import { ProgressChange, Standing, Tally, Visit } from "../types.js" */

import { bind, find, html } from "../dom.js";
import { Task } from "../task.js";
import { exportProgress, importProgress, update } from "./progress.js";

/** @type {(tally: Tally) => string} */
const share = ({ solved, tried }) => `${solved} of ${tried}`;

/** @type {(standing: Standing) => [string, string | number][]} */
const figures = (standing) => [
  ["Rating", standing.rating],
  ["Puzzles", share(standing.puzzles)],
  ["Daily streak", standing.daily_streak],
  ["Endings", share(standing.endings)],
  ["Openings", share(standing.openings)],
  ["Mistakes due", standing.mistakes_due],
];

/**
 * @param {Visit} visit
 * @returns {(change?: ProgressChange) => Promise<void>} makes a change, and shows the progress
 */
export function standingCard({ root, signal }) {
  const card = find(root, ".standing");
  const task = new Task(find(card, ".task"), signal);

  /** @param {ProgressChange} [change] */
  async function show(change) {
    const rows = figures(await update(change)).map(([name, figure]) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, String(figure))),
    );
    find(card, "dl").replaceChildren(...rows);
  }

  const input = find(card, "[name=import]", HTMLInputElement);
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) task.run("Importing the progress", () => importProgress(file).then(() => show()));
    input.value = "";
  });
  bind(card, { export: () => task.once("Exporting the progress", exportProgress), import: () => input.click() });
  return (change) => task.run(change ? "Saving your progress" : "Reading your progress", () => show(change));
}
