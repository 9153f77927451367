// The player's progress. The browser keeps it, and the coach works out each change.

/** @import { Progress, ProgressChange, Standing } from "../types.js" */

import * as api from "../api.js";
import { toast } from "../dom.js";
import { downloadFile } from "../links.js";
import { isSaved, recall, remember } from "../storage.js";

const KEY = "progress";
const DAY_MS = 24 * 60 * 60 * 1000;

/** In UTC, so that everyone has the same daily puzzle. */
export const today = () => Math.floor(Date.now() / DAY_MS);

/** @type {() => Progress | undefined} */
export const progress = () => recall(KEY, undefined);

/** Each change builds on the one before.
 * @type {Promise<unknown>} */
let latest = Promise.resolve();

/** Ends when the changes so far are saved, or have failed. */
export const settled = () => latest;

/**
 * Makes a change and saves it. It takes no signal, since leaving the screen must not lose a result.
 * @param {ProgressChange} [change]
 * @returns {Promise<Standing>}
 */
export function update(change) {
  const save = async () => {
    const reply = await api.progress({ today: today(), progress: progress(), ...change });
    if (change) remember(KEY, reply.progress);
    if (!isSaved(KEY)) toast("This browser's storage is full or switched off. Export your progress before you leave.");
    return reply.standing;
  };
  const saved = latest.then(save);
  latest = saved.catch(() => {});
  return saved;
}

export async function exportProgress() {
  const kept = progress() ?? (await api.progress({ today: today() })).progress;
  downloadFile("merels-progress.json", "application/json", JSON.stringify(kept, null, 2));
}

/**
 * Replaces the progress with that of a file, once the coach has read it.
 * @param {Blob} file
 */
export async function importProgress(file) {
  const imported = await new Response(file).json().catch(() => undefined);
  if (!imported?.version) throw new api.ApiError(400, "that file holds no progress; give one that Export has written");
  const { standing } = await api.progress({ today: today(), progress: imported });
  if (!progress() || confirm(`Replace your progress with this one, whose rating is ${standing.rating}?`)) {
    await update({ progress: imported });
  }
}
