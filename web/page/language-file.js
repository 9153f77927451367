// Where a catalogue comes from. The static site has its own form of this file.

/** @import { Catalogue } from "./catalogue.js" */

/** @type {(tag: string, signal: AbortSignal) => Promise<Catalogue>} */
export const fetchLanguage = async (tag, signal) => (await fetch(`languages/${tag}.json`, { signal })).json();
