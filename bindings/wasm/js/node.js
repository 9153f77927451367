// The package in Node.js.

/** @import { Tables } from "./merels.js" */

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Merels } from "./merels.js";

export * from "./merels.js";
export { writeList } from "./write-list.js";

/**
 * Loads the module.
 * @param {string | URL | Tables} [tables] a folder of tables, its address on the web, or a function that gives their files
 * @returns {Promise<Merels>}
 */
export async function open(tables) {
  const module = await WebAssembly.compile(readFileSync(new URL("merels.wasm", import.meta.url)));
  if (tables === undefined || typeof tables === "function") return new Merels(module, tables);
  if (/^https?:\/\//i.test(String(tables))) return new Merels(module, new URL(tables));
  const folder = tables instanceof URL ? fileURLToPath(tables) : tables;
  return new Merels(module, (path) => {
    const file = join(folder, path);
    return existsSync(file) ? readFileSync(file) : undefined;
  });
}
