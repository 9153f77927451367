// Where a catalogue comes from. Like the module it is compressed here, since not every host does that.

/** @import { Catalogue } from "./catalogue.js" */

/** @type {(tag: string, signal: AbortSignal) => Promise<Catalogue>} */
export async function fetchLanguage(tag, signal) {
  const { body } = await fetch(`languages/${tag}.json.deflate`, { signal });
  return new Response(body?.pipeThrough(new DecompressionStream("deflate"))).json();
}
