// Why files could not be had, in a form that can pass from a worker to the page.

import { t } from "../language.js";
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
  return { paths, kind: "unreachable", message: t("site-cut-off", { online: navigator.onLine }) };
}

/** Any error that is not the host's is thrown on.
 * @type {(error: unknown) => Failure} */
export function failureOf(error) {
  if (error instanceof ChangedError)
    return { paths: [error.path], kind: "damaged", message: t("site-changed", { path: error.path }) };
  if (!(error instanceof HostError)) throw error;
  const { path, status } = error;
  return status
    ? { paths: [path], kind: "refused", message: t("site-host-status", { status, path }) }
    : unreachable([path]);
}
