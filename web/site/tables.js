// Which tables go into the site.

import { existsSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { tablesIn } from "../../bindings/wasm/js/write-list.js";
import { offlineSet, sizeOf } from "./page/local/offline-set.js";

/** A table's file: its path in the site's folder of tables, and where it lies now.
 * @typedef {{ path: string, file: string, size: number }} Given */

/** @type {(folder: string) => Given[]} */
export const tablesOf = (folder) =>
  tablesIn(folder).map((path) => ({ path, file: join(folder, path), size: statSync(join(folder, path)).size }));

/** The tables in a `folder` that the user has named.
 * @type {(folder: string, out: string) => Given[]} */
export function givenTables(folder, out) {
  if ((folder + sep).startsWith(out + sep)) throw new Error("the tables must lie outside the site, which is rewritten");
  const tables = existsSync(folder) ? tablesOf(folder) : [];
  if (!tables.length)
    throw new Error(`there are no tables in ${folder}; \`merels solve\` or \`merels pack\` writes them`);
  return tables;
}

/** The men of a table, on the board and in hand.
 * @type {(table: Given) => number} */
const menOf = ({ path }) =>
  (/\/([^.]*)/.exec(path)?.[1].match(/\d+/g) ?? []).reduce((sum, men) => sum + Number(men), 0);

/**
 * As many of the `tables` as fit so many `bytes`: all that give results, and then those that add depths. Those come by
 * their men, the fewest first, since a depth is of use only with those of all that can follow it.
 * @type {(tables: Given[], bytes: number) => Given[]}
 */
export function fullestWithin(tables, bytes) {
  const needed = new Set(offlineSet(tables));
  const upTo = (/** @type {number} */ men) => tables.filter((table) => needed.has(table) || menOf(table) <= men);
  for (let men = Math.max(...tables.map(menOf)); men >= 0; men -= 1) {
    if (sizeOf(upTo(men)) <= bytes) return upTo(men);
  }
  const least = Math.ceil(sizeOf([...needed]) / 1e6);
  throw new Error(`the tables need at least ${least} MB; with the folder of \`merels pack\` they may need less`);
}
