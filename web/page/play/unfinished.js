// The games that another took the place of before they were over, latest first. Only the player removes one.

/** @import { Match, SetAside } from "../types.js" */

import { button, find, focusOn, html, reveal, say } from "../dom.js";
import { dateText, t } from "../language.js";
import { isSaved, recall, remember } from "../storage.js";
import { titleOf } from "./match.js";

const KEY = "unfinished";

/** @type {() => SetAside[]} */
const unfinished = () => recall(KEY, []);

/** @type {(match: Match) => SetAside[]} */
const allBut = (match) => unfinished().filter((kept) => JSON.stringify(kept.match) !== JSON.stringify(match));

/**
 * Adds a game to the list, and says whether it will outlast the page.
 * @param {Match} match
 */
export function setAside(match) {
  remember(KEY, [{ match, time: Date.now() }, ...allBut(match)]);
  return isSaved(KEY);
}

/** @type {(match: Match) => void} */
export const strikeOff = (match) => remember(KEY, allBut(match));

/**
 * @param {HTMLElement} root
 * @param {(match: Match) => void} resume
 * @returns {() => void} brings the list up to date
 */
export function unfinishedList(root, resume) {
  const list = find(root, ".unfinished ol");
  let shown = "";

  /** @param {SetAside} kept */
  function row({ match, time }) {
    const title = titleOf(match);
    const remove = () => {
      if (!confirm(t("play-confirm-delete", { title }))) return;
      strikeOff(match);
      focusOn(list);
      update();
    };
    const date = html("span", { class: "words" }, dateText(time));
    return html(
      "li",
      {},
      button({ class: "resume" }, () => resume(match), title, date),
      button({ class: "remove", "aria-label": t("play-delete-named", { title }) }, remove, t("play-delete")),
    );
  }

  function update() {
    const games = unfinished();
    // Drawing the same list again would only take the keyboard's focus out of it.
    if (shown === JSON.stringify(games)) return;
    shown = JSON.stringify(games);
    list.replaceChildren(...games.map(row));
    say(find(root, ".unfinished summary"), t("play-unfinished-count", { count: games.length }));
    reveal(root, { ".unfinished": games.length });
  }

  return update;
}
