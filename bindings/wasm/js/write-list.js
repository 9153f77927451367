// Makes the list of a folder's tables, in Node.js.

/** @import { Listed } from "./listed.js" */

import { createHash } from "node:crypto";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { LIST } from "./listed.js";

/** Where every kind of table states the length of its header's body, and where that body begins. */
const LENGTH_AT = 16;
const BODY_AT = 28;

/** The paths of the tables' files in `folder`, as a URL has them.
 * @type {(folder: string) => string[]} */
export const tablesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => /^[\w-]+\/\w[\w+.]*\.(merels|clock|pocket)$/.test(path))
    .sort();

/** @type {(path: string, bytes: Buffer) => Listed} */
export function listedOf(path, bytes) {
  if (bytes.length < BODY_AT) throw new Error(`${path} is cut short, or is no table`);
  const hash = createHash("sha256").update(bytes).digest("base64");
  const size = bytes.length;
  const head = BODY_AT + bytes.readUInt32LE(LENGTH_AT);
  // The index lists where each block ends, so its last entry is the length of all that follows it.
  for (let end = head + 4; end <= size; end += 4) {
    if (bytes.readUInt32LE(end - 4) === size - end) return { path, size, head, index: end - head, hash };
  }
  throw new Error(`${path} is cut short, or is no table`);
}

/** Writes `files.json` into a folder of tables that is to be put on a host. Call it again whenever they change.
 * @param {string} folder */
export function writeList(folder) {
  const files = tablesIn(folder).map((path) => listedOf(path, readFileSync(join(folder, path))));
  writeFileSync(join(folder, LIST), JSON.stringify(files));
}
