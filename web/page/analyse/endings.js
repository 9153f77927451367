// What a record says of how its game ended. That holds only for the line that it was said of, so it stays with that
// line when another becomes the game, and comes back with it.

/** @import { Ending, SavedGame, Tags } from "../types.js" */
/** @import { Tree } from "./tree.js" */

import { t } from "../language.js";

/** Records write their tags in any case. */
const ENDING_TAG = /^(Result|Termination|PlyCount|Unread)$/i;

/** @type {(tags?: Tags) => boolean} */
export const hasResult = (tags) => (tags?.Result ?? "*") !== "*";

/** @type {(one: string[], other: string[]) => boolean} */
const isSameLine = (one, other) => one.join(" ") === other.join(" ");

/**
 * The tags and former endings of a record whose moves have become those of `tree`.
 * @param {SavedGame} record
 * @param {Tree} tree
 * @returns {{ tags: Tags, endings: Ending[] }}
 */
export function endingsFor({ question, tags = {}, endings = [] }, tree) {
  const lasting = Object.entries(tags).filter(([name]) => !ENDING_TAG.test(name));
  const ofTheEnd = Object.entries(tags).filter(([name]) => ENDING_TAG.test(name));
  const before = ofTheEnd.length ? [{ moves: question.moves ?? [], tags: Object.fromEntries(ofTheEnd) }] : [];
  const known = [...before, ...endings].filter(({ moves }) => tree.follow(moves).ply === moves.length);
  const own = known.find(({ moves }) => isSameLine(moves, tree.end.moves));
  return {
    tags: { ...Object.fromEntries(lasting), ...own?.tags },
    endings: known.filter((ending) => ending !== own),
  };
}

/** Why a record is cut short, if it is. One that an earlier release kept has that only in its tag.
 * @type {(record: SavedGame) => string | undefined} */
export const faultOf = ({ tags, fault }) => tags?.Unread && (fault ?? tags.Unread.replace(/^from /, ""));

/**
 * The comment that tells of a former ending after `moves`, or "" if there was no result.
 * @param {SavedGame} record
 * @param {string[]} moves
 */
export function endingComment({ endings = [] }, moves) {
  const tags = endings.find((ending) => isSameLine(ending.moves, moves))?.tags;
  if (!tags || !hasResult(tags)) return "";
  const result = tags.Termination ? `${tags.Result} (${tags.Termination})` : tags.Result;
  return tags.Unread ? t("analysis-broke-off", { result }) : t("analysis-ended", { result });
}
