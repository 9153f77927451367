// The language of this page or worker. Its catalogue comes after the modules, so no constant of theirs may hold a text.

/** @import { Catalogue, Words } from "./catalogue.js" */

import { wordsOf } from "./catalogue.js";

/** @type {Catalogue} */
export let catalogue = { tag: "en", entries: {} };

/** The text of an entry of `crates/language/catalogues/`.
 * @type {Words} */
export let t = wordsOf(catalogue);

/** @param {Catalogue} chosen */
export function speak(chosen) {
  catalogue = chosen;
  t = wordsOf(chosen);
}

/** The language with the browser's region, which knows how people there write dates and numbers. */
export const locale = () => navigator.languages.find((tag) => tag.split("-")[0] === catalogue.tag) ?? catalogue.tag;

/** @type {(time: Date | number) => string} */
export const dateText = (time) => new Date(time).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
