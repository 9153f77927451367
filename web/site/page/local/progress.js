// Shows the downloads: as a thin bar, and in words while the player waits for one.

/** @import { Tables } from "./tables.js" */

import { find, say, toast } from "../dom.js";

/** @type {(bytes: number) => string} */
export const megabytes = (bytes) => (bytes / 1e6).toFixed(bytes < 10e6 ? 1 : 0);

const TROUBLES = {
  full: "This browser's storage is full, so tables will be fetched again on your next visit.",
  refused: "This browser lets the site keep no tables, so they will be fetched again on your next visit.",
};

/** @param {Tables} tables */
export function showProgress(tables) {
  const bar = find(document, "#fetching", HTMLProgressElement);
  const notice = find(document, "#waiting");
  let hasWarned = false;
  tables.addEventListener("change", () => {
    const { isUrgent, done, total } = tables.queue.progress;
    Object.assign(bar, { hidden: !total, max: total || 1, value: done });
    // A screen reader is told of the wait, and not of every megabyte.
    say(find(notice, "[role=status]"), isUrgent ? "Fetching tables" : "");
    say(find(notice, "[aria-hidden]"), isUrgent ? `: ${megabytes(done)} of ${megabytes(total)} MB` : "");

    const { trouble } = tables.keeper;
    if (!trouble || !tables.atHand.size || hasWarned) return;
    hasWarned = true;
    toast(TROUBLES[trouble]);
  });
}
