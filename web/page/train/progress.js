// The player's progress. The browser keeps it, and the coach works out each change.
//
// A result is stored before the coach hears of it, and waits there until it is counted. So neither a failed request
// nor a closed tab loses one.

/** @import { Mistake, Progress, ProgressChange, ProgressReport } from "../types.js" */
/** @import { FullProgress } from "./cards.js" */

import * as api from "../api.js";
import { t } from "../language.js";
import { forget, keysFrom, recall, remember, setAside } from "../storage.js";
import { newId } from "../storage/ids.js";
import { joined, split, withHeld } from "./cards.js";

/** @typedef {{ id: string, today: number, exercise: unknown, solved?: boolean, skipped?: boolean }} Result */

const KEY = "progress";
const MINUTE_MS = 60 * 1000;
const DAY_MS = 24 * 60 * MINUTE_MS;
/** In one request, beside the progress. */
const MOST_MISTAKES = 500;

/** The date where the player is, in days since 1970 began. */
export const today = () => Math.floor((Date.now() - new Date().getTimezoneOffset() * MINUTE_MS) / DAY_MS);

/** @type {() => FullProgress | undefined} */
export const progress = () => recall(KEY, undefined);

/** The coach cannot read the stored progress. */
export class UnreadableProgress extends api.ApiError {}

/** The stored progress that the coach has refused, as JSON.
 * @type {string | undefined} */
let refused;

const isRefused = () => refused !== undefined && refused === JSON.stringify(progress());

/** What the coach needs to choose an exercise.
 * @type {() => Progress | undefined} */
export const progressToSend = () => (isRefused() ? undefined : split(progress()).sent);

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/**
 * Each change builds on the one before. None takes a signal, since leaving the screen must not stop it.
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  const done = latest.then(work);
  latest = done.catch(() => {});
  return done;
}

/** @type {(error: unknown) => error is api.ApiError} */
const isRefusal = (error) => error instanceof api.ApiError && !error.mayPass;

/** @type {(whole: FullProgress | undefined, change?: ProgressChange) => Promise<ProgressReport & { progress: FullProgress }>} */
async function ask(whole, change) {
  const { sent, held } = split(whole);
  const day = today();
  const report = await api.progress({ today: day, ...change, progress: sent });
  return { ...report, ...withHeld(report, held, day) };
}

/**
 * Makes a change and saves it. If another tab has saved meanwhile, it is made again on top of that.
 * @param {ProgressChange} change
 * @param {string} [key] of the result that this counts, unless another tab does
 */
async function apply(change, key) {
  const isWanted = () => !key || recall(key, undefined);
  while (isWanted()) {
    const before = progress();
    const reply = await ask(before, change);
    if (JSON.stringify(progress()) !== JSON.stringify(before) || !isWanted()) continue;
    remember(KEY, reply.progress);
    if (key) forget(key);
    return reply;
  }
  return ask(progress());
}

/** @type {(change: ProgressChange) => Promise<ProgressReport>} */
export const changeProgress = (change) => inTurn(() => apply(change));

async function standing() {
  const stored = progress();
  try {
    return (await ask(stored)).standing;
  } catch (error) {
    if (!isRefusal(error) || !stored) throw error;
    refused = JSON.stringify(stored);
    throw new UnreadableProgress(error.status, t("progress-unreadable", { cause: error.reason }));
  }
}

/** @type {(id: string) => string} */
const keyOf = (id) => `result.${id}`;

/** Oldest first. */
export const waitingResults = () => keysFrom(keyOf("")).flatMap((key) => recall(key, /** @type {Result | []} */ ([])));

/** @param {Result[]} results */
export function addResults(results) {
  for (const result of results) remember(keyOf(result.id), result);
}

/** Stores how the first try at an exercise went. The next `update` counts it.
 * @param {Omit<Result, "id" | "today">} result */
export function note(result) {
  addResults([{ id: `${Date.now()}-${newId()}`, today: today(), ...result }]);
}

/** Counts the results that wait, and says how the player stands. */
export const update = () =>
  inTurn(async () => {
    for (const { id, ...change } of waitingResults()) {
      try {
        await apply(change, keyOf(id));
      } catch (error) {
        if (!isRefusal(error)) throw error;
        // This throws if the fault lies with the progress. A damaged result must not hold up the others.
        await standing();
        setAside(keyOf(id));
        forget(keyOf(id));
      }
    }
    return standing();
  });

/** @type {(mistakes: Mistake[]) => Promise<void>} */
export const keepMistakes = (mistakes) =>
  inTurn(async () => {
    for (let first = 0; first < mistakes.length; first += MOST_MISTAKES) {
      await apply({ mistakes: mistakes.slice(first, first + MOST_MISTAKES) });
    }
  });

/** Sets aside the progress if the coach has refused it, and says whether it has. */
export function setRefusedAside() {
  if (!isRefused()) return false;
  setAside(KEY);
  forget(KEY);
  return true;
}

/**
 * Joins a file's mistakes to this browser's. Two ratings cannot be joined, so the player chooses one.
 * It calls `restarted` if it has to set aside this browser's progress.
 * @type {(imported: FullProgress, restarted: () => void) => Promise<"taken" | "declined">}
 */
export const mergeProgress = (imported, restarted) =>
  inTurn(async () => {
    const theirs = (await ask(imported)).progress;
    /** @type {(one?: FullProgress) => string} */
    const scores = (one) => JSON.stringify([one?.rating, one?.tallies, one?.daily]);
    await standing().catch((error) => {
      if (!(error instanceof UnreadableProgress)) throw error;
    });
    if (setRefusedAside()) restarted();
    const own = progress();
    const isAtStake = Object.keys(own?.tallies ?? {}).length > 0 && scores(own) !== scores(theirs);
    const question = t("progress-replace", { own: own?.rating, theirs: theirs.rating });
    const isTaken = !isAtStake || confirm(question);
    // Another tab may have saved while the player was asked.
    const current = progress();
    remember(KEY, isTaken || !current ? joined(theirs, current) : joined(current, theirs));
    return isTaken ? "taken" : "declined";
  });
