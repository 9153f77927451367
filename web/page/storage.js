// What the browser remembers. Nothing is dropped to make room.
//
// A value is written to local storage, which takes it at once and shows it to every tab. But that holds only a few
// megabytes, so studies and finished games move on to the archive when they grow many, and so does a value that local
// storage refuses. The archive is slow to ask, so each tab holds a copy of it. A value is looked for in three places:
//
//   unsaved (this tab's memory)  ->  local storage  ->  archive (IndexedDB)
//
// It leaves one place only when the next one has it.

import * as archive from "./storage/archive.js";
import { showDamage, showFailure, showRisk } from "./storage/notices.js";
import { soundPart } from "./storage/shapes.js";

const PREFIX = "merels.1.";
/** The keys of which there may be any number. */
const BULKY = /^(study|game|unread)\./;
/** The keys of what a person has made, unlike settings. */
const WORK = /^(study|game|result)\.|^(match|progress|played|seats|unfinished)$/;
/** Tells an archive that will not open from one that was never needed. */
const HAS_ARCHIVE = "has-archive";
/** Of bulky values in local storage. It is a fifth of what browsers allow, so that the rest always finds room. */
const MOST_CHARACTERS = 1_000_000;

/** @type {Map<string, string>} */
const unsaved = new Map();
/** @type {Map<string, string>} */
let archived = new Map();
/** Each use of the archive waits for the one before.
 * @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Uses local storage, which throws if it is full or forbidden.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function locally(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @type {(key: string) => string | undefined} */
const localText = (key) => locally((storage) => storage.getItem(PREFIX + key)) ?? undefined;

/** @type {(key: string) => string | undefined} */
const textOf = (key) => unsaved.get(key) ?? localText(key) ?? archived.get(key);

function localKeys() {
  const names = locally(Object.keys) ?? [];
  return names.filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
}

/** @type {(start: string) => string[]} */
export function keysFrom(start) {
  const keys = new Set([...unsaved.keys(), ...localKeys(), ...archived.keys()]);
  return [...keys].filter((key) => key.startsWith(start)).sort();
}

/** As much of a key's value as the page can use, and whether that is all of it.
 * @type {(key: string) => { value: unknown, isWhole: boolean }} */
function read(key) {
  let stored;
  try {
    stored = JSON.parse(textOf(key) ?? "null");
  } catch {
    return { value: undefined, isWhole: false };
  }
  const value = stored === null ? null : soundPart(key, stored);
  return { value, isWhole: value === stored };
}

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  const { value, isWhole } = read(key);
  if (!isWhole) {
    remember(key, value);
    showDamage();
  }
  return /** @type {T} */ (value ?? otherwise);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  if (!read(key).isWhole) setAside(key);
  write(key, JSON.stringify(value ?? null));
  if (WORK.test(key)) showRisk();
  queue = queue.then(() => moveOn(key));
}

/** Keeps a copy of a value that cannot be used. Export writes those too, so a person can mend them.
 * @param {string} key */
export function setAside(key) {
  write(`unread.${key}.${Date.now()}`, JSON.stringify(textOf(key)));
}

/** @param {string} key */
export function forget(key) {
  const mayBeArchived = unsaved.has(key) || archived.has(key);
  unsaved.delete(key);
  archived.delete(key);
  locally((storage) => storage.removeItem(PREFIX + key));
  if (!mayBeArchived) return;
  queue = queue.then(async () => {
    if (await archive.remove(key)) archived.delete(key);
  });
}

/** Whether a value is sure to outlast the page. One that is on its way to the archive is not yet.
 * @type {(key: string) => boolean} */
export const isSaved = (key) => !unsaved.has(key);

/** Ends when what was remembered so far is saved, and says whether all of it is. */
export const saved = () => queue.then(() => unsaved.size === 0);

const hasWork = () => keysFrom("").some((key) => WORK.test(key));

const hasUnsavedWork = () => [...unsaved.keys()].some((key) => WORK.test(key));

/** As `saved`, for what a person has made. */
export const isWorkSaved = () => queue.then(() => !hasUnsavedWork());

/** @type {(key: string, text: string) => void} */
function write(key, text) {
  unsaved.set(key, text);
  locally((storage) => {
    storage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  });
}

/** Moves to the archive what is unsaved, and the bulky values if they are in the way.
 * @param {string} [inUse] a key that stays, since other tabs may be following it */
async function moveOn(inUse) {
  const bulky = localKeys().filter((key) => BULKY.test(key));
  const characters = bulky.reduce((sum, key) => sum + (localText(key)?.length ?? 0), 0);
  const isCrowded = unsaved.size > 0 || characters > MOST_CHARACTERS;
  const keys = [...unsaved.keys(), ...(isCrowded ? bulky.filter((key) => key !== inUse) : [])];
  const moving = new Map(keys.map((key) => [key, textOf(key) ?? "null"]));
  const before = new Map(keys.map((key) => [key, localText(key)]));

  if (moving.size > 0 && (await archive.put(moving))) {
    for (const [key, text] of moving) {
      archived.set(key, text);
      // A value that this tab or another has written meanwhile is newer, and stays.
      if (textOf(key) !== text) continue;
      unsaved.delete(key);
      if (localText(key) === before.get(key)) locally((storage) => storage.removeItem(PREFIX + key));
    }
    locally((storage) => storage.setItem(PREFIX + HAS_ARCHIVE, "true"));
  } else {
    // There may be room again.
    for (const [key, text] of unsaved) write(key, text);
    showFailure("writing", hasUnsavedWork());
  }
  if (!hasUnsavedWork()) showFailure("writing", false);
}

/** Renews this tab's copy of the archive, and tries again to save what is unsaved. */
export function catchUp() {
  queue = queue.then(async () => {
    const all = await archive.readAll();
    showFailure("reading", !all && Boolean(localText(HAS_ARCHIVE)));
    archived = all ?? archived;
    await moveOn();
  });
  return queue;
}

/** Must have ended before anything is recalled. */
export async function openStorage() {
  window.addEventListener("storage", ({ key: name, oldValue, newValue }) => {
    const key = name?.startsWith(PREFIX) ? name.slice(PREFIX.length) : "";
    // A bulky value leaves local storage only for the archive.
    if (BULKY.test(key) && oldValue && !newValue) archived.set(key, oldValue);
  });
  // A tab that was asleep has missed those events, and there are none for what went straight to the archive.
  const wake = async () => {
    if (document.hidden) return;
    await catchUp();
    dispatchEvent(new StorageEvent("storage"));
  };
  document.addEventListener("visibilitychange", wake);
  addEventListener("focus", wake);
  addEventListener("beforeunload", (event) => {
    if (hasUnsavedWork()) event.preventDefault();
  });
  await catchUp();
  if (hasWork()) showRisk();
}
