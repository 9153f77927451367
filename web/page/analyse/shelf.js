// The studies that this browser keeps. Each has its own key, and a list gives their order and titles.

/** @import { SavedGame } from "../types.js" */

import { link } from "../links.js";
import { keysFrom, recall, remember } from "../storage.js";
import { newId } from "../storage/ids.js";
import { recordTitle } from "../words.js";

const LIST = "studies";

/** A game without names is known in a list by so many of its first moves. */
const TITLE_PLIES = 4;

/** @typedef {{ id: string, title?: string }} Entry */

/** @type {(id: string) => string} */
export const keyOf = (id) => `study.${id}`;

/** @type {(id: string) => SavedGame | undefined} */
export const keptStudy = (id) => recall(keyOf(id), undefined);

/** @type {(game: SavedGame) => string} */
export function titleOf({ question, tags }) {
  const title = recordTitle(question, tags);
  if (tags?.White || tags?.Black) return title;
  const opening = question.moves?.slice(0, TITLE_PLIES).join(" ") || question.position;
  return opening ? `${title} · ${opening}` : title;
}

/** @type {() => Entry[]} */
const listed = () => recall(LIST, []);

/** @param {Entry[]} entries */
function putFirst(entries) {
  const ids = new Set(entries.map(({ id }) => id));
  const all = [...entries, ...listed().filter(({ id }) => !ids.has(id))];
  const list = all.map(({ id, title }) => ({ id, title }));
  remember(LIST, list);
}

/** Latest first. If two tabs write the list at once, it may lack a study, which then comes last. */
export function keptStudies() {
  const titles = new Map(listed().map(({ id, title }) => [id, title]));
  const stored = keysFrom(keyOf("")).map((key) => key.slice(keyOf("").length));
  return [...new Set([...titles.keys(), ...stored])].flatMap((id) => {
    const study = keptStudy(id);
    return study ? [{ id, title: titles.get(id) ?? recordTitle(study.question, study.tags), study }] : [];
  });
}

/** The titles are made anew, since the stored ones may be in another language. */
export const shelf = () =>
  keptStudies().map(({ id, study }) => ({ id, title: titleOf(study), link: link("analyse", { study: id }) }));

/** Puts a study first.
 * @type {(entry: Entry & Record<string, unknown>) => void} */
export const shelve = (entry) => putFirst([entry]);

/**
 * Adds those that are new, and says how many. One that differs from the study of its id is kept beside that.
 * @param {(Entry & { study: SavedGame })[]} studies
 */
export function addStudies(studies) {
  const known = new Set(keptStudies().map(({ study }) => JSON.stringify(study)));
  const entries = [];
  for (const { id, title, study } of studies) {
    if (known.has(JSON.stringify(study))) continue;
    const freeId = keptStudy(id) ? newId() : id;
    remember(keyOf(freeId), study);
    entries.push({ id: freeId, title });
  }
  putFirst(entries);
  return entries.length;
}
