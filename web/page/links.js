// The page's addresses. All are in the fragment, as in `#/analyse?men=6&moves=a5+c4`.

/** @import { Colour, Game, Info, Notes, Question, Tags } from "./types.js" */

import { writeRecord } from "./api.js";
import { html } from "./dom.js";
import { ruleFieldsIn, rulesIn, withoutCustom } from "./rules.js";

/**
 * @param {string} screen
 * @param {Record<string, string | string[] | number | boolean | undefined>} fields
 */
export function link(screen, fields = {}) {
  const params = new URLSearchParams();
  for (const [name, value] of Object.entries(withoutCustom(fields))) {
    const text = Array.isArray(value) ? value.join(" ") : String(value ?? "");
    if (text) params.set(name, text);
  }
  return `#/${screen}${params.size ? "?" : ""}${String(params).replaceAll("%2F", "/")}`;
}

/** @type {(game: Game) => Question} */
export const questionOf = ({ rules, start, moves }) => ({ ...rules, position: start, moves });

/** The tags that a link carries, each in a field of its name in lower case. */
const LINKED_TAGS = ["White", "Black", "Result", "Termination", "UnknownRule"];

/** @type {(tags: Tags) => Record<string, string>} */
export const tagFields = (tags) => Object.fromEntries(LINKED_TAGS.map((tag) => [tag.toLowerCase(), tags[tag]]));

/** @type {(params: URLSearchParams) => Tags} */
export const tagsIn = (params) =>
  Object.fromEntries(LINKED_TAGS.map((tag) => [tag, params.get(tag.toLowerCase())]).filter(([, value]) => value));

/** The players of a game, and how it ended.
 * @type {(game: Game, names: Partial<Record<Colour, string | null>>) => Tags} */
export const tagsOf = ({ result }, { white, black }) => ({
  White: white || "White",
  Black: black || "Black",
  ...(result && { Result: result.score, Termination: result.reason }),
});

/** Opens a game under Analyse, with its names and result. A game that is over is reviewed.
 * @type {(game: Game, tags: Tags) => string} */
export const analysisLink = (game, tags) =>
  link("analyse", { ...questionOf(game), ...tagFields(tags), review: game.result ? true : undefined });

/** @type {(params: URLSearchParams, name: string) => string[]} */
export const movesIn = (params, name) => params.get(name)?.match(/[^\s,]+/g) ?? [];

/** @type {(params: URLSearchParams) => Question} */
export function questionIn(params) {
  const name = params.get("rules");
  return {
    ...(name ? { rules: name, ...ruleFieldsIn(params) } : rulesIn(params)),
    position: params.get("position") ?? undefined,
    moves: movesIn(params, "moves"),
  };
}

/**
 * The whole URL of a fragment, as others can open it if there is a way.
 * @param {Info} info
 * @param {string} fragment
 */
export function sharedLink(info, fragment) {
  const isLocal = /^((.*\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
  const base = (isLocal && info.shared_url) || location.href;
  return { url: new URL(fragment, base).href, onlyHere: isLocal && !info.shared_url };
}

/**
 * @param {Question} question
 * @param {Tags} tags
 * @param {Notes} [notes]
 */
export async function downloadRecord(question, tags, notes) {
  const { pgn } = await writeRecord({ ...question, ...notes, tags });
  downloadFile("merels.pgn", "application/x-chess-pgn", pgn);
}

/** @type {(name: string, type: string, text: string) => void} */
export function downloadFile(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
