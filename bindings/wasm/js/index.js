// The package in a browser or a worker.

/** @import { Tables } from "./merels.js" */

import { Merels } from "./merels.js";

export * from "./merels.js";

/**
 * Loads the module. A search takes up to seconds, so a page should do this in a worker.
 * @param {string | URL | Tables} [tables] the URL of a folder of tables, or a function that gives their files
 * @returns {Promise<Merels>}
 */
export async function open(tables) {
  const response = await fetch(new URL("merels.wasm", import.meta.url));
  if (!response.ok) throw new Error(`merels.wasm must be served beside this script, and answered ${response.status}`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  if (tables === undefined || typeof tables === "function") return new Merels(module, tables);
  return new Merels(module, new URL(tables, location.href));
}
