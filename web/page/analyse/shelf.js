// The studies that this browser keeps. Each has its own key, and a list gives their order.

/** @import { SavedGame } from "../types.js" */

import { link } from "../links.js";
import { keysFrom, recall, remember } from "../storage.js";
import { newId } from "../storage/ids.js";
import { recordTitle } from "../words.js";

const LIST = "studies";

/** A game without names is known in a list by so many of its first moves. */
const TITLE_PLIES = 4;

/** @type {(id: string) => string} */
export const keyOf = (id) => `study.${id}`;

/** @type {(id: string) => SavedGame | undefined} */
export const keptStudy = (id) => recall(keyOf(id), undefined);

/** @type {(game: SavedGame) => string} */
function titleOf({ question, tags }) {
  const title = recordTitle(question, tags);
  if (tags?.White || tags?.Black) return title;
  const opening = question.moves?.slice(0, TITLE_PLIES).join(" ") || question.position;
  return opening ? `${title} · ${opening}` : title;
}

/** The ids of the list, latest first. */
function listed() {
  /** @type {{ id: string }[]} */
  const list = recall(LIST, []);
  return list.map(({ id }) => id);
}

/** Puts the studies with these `ids` first.
 * @param {string[]} ids */
export function shelve(ids) {
  const list = [...new Set([...ids, ...listed()])].map((id) => ({ id }));
  remember(LIST, list);
}

/** Latest first. If two tabs write the list at once, it may lack a study, which then comes last. */
export function keptStudies() {
  const stored = keysFrom(keyOf("")).map((key) => key.slice(keyOf("").length));
  return [...new Set([...listed(), ...stored])].flatMap((id) => {
    const study = keptStudy(id);
    return study ? [{ id, study }] : [];
  });
}

export const shelf = () =>
  keptStudies().map(({ id, study }) => ({ id, title: titleOf(study), link: link("analyse", { study: id }) }));

/**
 * Adds those that are new, and says how many. One that differs from the study of its id is kept beside that.
 * @param {{ id: string, study: SavedGame }[]} studies
 */
export function addStudies(studies) {
  const known = new Set(keptStudies().map(({ study }) => JSON.stringify(study)));
  const added = [];
  for (const { id, study } of studies) {
    if (known.has(JSON.stringify(study))) continue;
    const freeId = keptStudy(id) ? newId() : id;
    remember(keyOf(freeId), study);
    added.push(freeId);
  }
  shelve(added);
  return added.length;
}
