// Why files could not be had, in a form that can pass from a worker to the page.

import { ChangedError } from "../remote-file.js";
import { HostError } from "../request.js";

/**
 * @typedef {object} Failure
 * @property {string[]} paths
 * @property {string} message a clause, to go inside a sentence
 * @property {"unreachable" | "refused" | "damaged" | "declined"} kind if the host is unreachable, all files would fail
 */

/** @type {(paths: string[]) => Failure} */
export function unreachable(paths) {
  const cause = navigator.onLine ? "the connection failed" : "you are offline";
  return { paths, kind: "unreachable", message: `${cause}, and the tables for this are not on this device` };
}

/** Any error that is not the host's is thrown on.
 * @type {(error: unknown) => Failure} */
export function failureOf(error) {
  if (error instanceof ChangedError) return { paths: [error.path], kind: "damaged", message: error.message };
  if (!(error instanceof HostError)) throw error;
  return error.status ? { paths: [error.path], kind: "refused", message: error.message } : unreachable([error.path]);
}
