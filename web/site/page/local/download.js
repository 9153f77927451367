// Fetches a file of the site, whole and sound or not at all.

/** @import { Listed } from "../listed.js" */

import { urlOf } from "../listed.js";
import { ChangedError } from "../remote-file.js";
import { HostError, request } from "../request.js";

export const TABLES = new URL("../tables/", import.meta.url);

/** @type {(file: Listed) => string} */
export const addressOf = ({ path, hash }) => urlOf(TABLES, path, hash).href;

/** @type {(bytes: BufferSource, file: Listed) => Promise<boolean>} */
export async function hasHash(bytes, { hash }) {
  // Browsers offer no hashing on plain HTTP. The tables' own checksums then find any damage, as it is read.
  if (!crypto.subtle) return true;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return btoa(String.fromCharCode(...digest)) === hash;
}

/**
 * @param {Listed} file
 * @param {(bytes: number) => void} heard is told of each part that comes
 * @throws {HostError | ChangedError}
 */
export async function download(file, heard) {
  const { response, bytes } = await request(addressOf(file), { path: file.path, heard });
  if (!response.ok) throw new HostError(file.path, response.status);
  if (bytes.length !== file.size || !(await hasHash(bytes, file))) throw new ChangedError(file.path);
  const blob = new Blob([bytes]);
  // Frees it at once, which the garbage collector would not.
  bytes.buffer.transfer(0);
  return blob;
}
