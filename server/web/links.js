// The page's addresses. All are in the fragment, as in `#/analyse?men=6&moves=a5+c4`.

/** @import { Game, Info, Question, Tags } from "./types.js" */

import { writeRecord } from "./api.js";
import { html } from "./dom.js";
import { rulesIn, withoutCustom } from "./rules.js";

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

/** @type {(params: URLSearchParams, name: string) => string[]} */
export const movesIn = (params, name) => params.get(name)?.match(/[^\s,]+/g) ?? [];

/** @type {(params: URLSearchParams) => Question} */
export function questionIn(params) {
  return {
    ...rulesIn(params),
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
 * @param {string[]} [comments]
 */
export async function downloadRecord(question, tags, comments) {
  const { pgn } = await writeRecord({ ...question, tags, comments });
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  html("a", { href, download: "merels.pgn" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
