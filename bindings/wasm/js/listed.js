// The list of a folder's tables, which spares a reader the guessing of which files there are.

/** A table's file. `head` is the length of its header, `index` that of the list of blocks after it, and `hash` its
 * SHA-256 in base64.
 * @typedef {{ path: string, size: number, head: number, index: number, hash: string }} Listed */

/** The list's name, in the folder that it lists. */
export const LIST = "files.json";

/** The address of a file in a `folder`. A hash tells its releases apart in every cache on the way.
 * @type {(folder: URL, path: string, hash?: string) => URL} */
export function urlOf(folder, path, hash) {
  // Some hosts take a plus for a blank.
  const url = new URL(path.replaceAll("+", "%2B"), folder);
  if (hash) url.search = encodeURIComponent(hash);
  return url;
}
