// The tables of one question: what it may read, and what has failed it. It is asked again after each change, and in the
// end is answered as if the files that failed were missing.

/** @import { Listed } from "../listed.js" */
/** @import { Consent } from "./consent.js" */
/** @import { Failure } from "./failure.js" */
/** @import { Host } from "./host.js" */
/** @import { Report, Supply } from "./lane.js" */
/** @import { Tables } from "./tables.js" */

import { ApiError } from "../api.js";
import { t } from "../language.js";
import { ChangedError } from "../remote-file.js";
import { failureOf } from "./failure.js";
import { sizeOf } from "./offline-set.js";

/** A folder of at most this size is a small game, whose lines run through most of its tables. */
const SMALL_BYTES = 4e6;

/** @type {(path: string) => string} */
const folderOf = (path) => path.split("/")[0];

/** The files of the metric that was asked for first. The module asks for the other metric's only because those are
 * missing, and seldom needs them once those have come.
 * @type {(paths: string[]) => string[]} */
const ofFirstMetric = (paths) => paths.filter((path) => path.includes("-clock/") === paths[0].includes("-clock/"));

export class Errand {
  #tables;
  #host;
  #consent;
  #heard;
  /** The paths of the files that could not be had.
   * @type {Set<string>} */
  #failed = new Set();
  /** Those that have been thrown away once, to be fetched again.
   * @type {Set<string>} */
  #renewed = new Set();
  /** @type {string | undefined} */
  #damaged;
  /** The last reason why a file could not be had.
   * @type {Failure | undefined} */
  failure;

  /**
   * @param {{ tables: Tables, host: Host, consent: Consent }} site
   * @param {(bytes: number) => void} heard is told of all that comes
   */
  constructor({ tables, host, consent }, heard) {
    this.#tables = tables;
    this.#host = host;
    this.#consent = consent;
    this.#heard = heard;
  }

  get #isDown() {
    return this.failure?.kind === "unreachable";
  }

  /** What the question may read when it is asked next.
   * @returns {Supply} */
  get supply() {
    const { files, offline, pathsHere, isWhole } = this.#tables;
    const { hasRanges, isDown } = this.#host;
    /** @type {(files: Listed[]) => string[]} */
    const toFetch = (files) => files.map(({ path }) => path).filter((path) => !this.#failed.has(path));
    const here = new Set(pathsHere);
    // Whoever has kept everything need not wait for a host that is out of reach.
    const skipsHost = isDown && isWhole;
    const ranged = hasRanges && !skipsHost ? toFetch(files).filter((path) => !here.has(path)) : [];
    const whole = hasRanges || this.#isDown ? pathsHere : [...new Set([...toFetch(offline), ...here])].sort();
    return { whole, ranged, isDown: this.#isDown, damaged: this.#damaged };
  }

  /** Acts on a report, and says whether its reply is the last.
   * @param {Report} report */
  async settles({ reply, failure, lacksRanges, wanted, lost, trouble }) {
    this.#damaged = undefined;
    this.#tables.noteTrouble(trouble);
    if (lacksRanges) this.#host.hasRanges = false;
    if (failure) this.#fail(failure);
    for (const path of lost) await this.#renew(path, t("site-disk-full", { path }));
    if (reply?.table === "damaged" && reply.file) await this.#mend(reply.file);
    else if (reply?.final) return true;
    await this.#bringToHand(ofFirstMetric(wanted));
    return false;
  }

  /** @param {Failure} failure */
  #fail(failure) {
    this.failure = failure;
    for (const path of failure.paths) this.#failed.add(path);
    const file = this.#tables.listed(failure.paths[0]);
    if (file) this.#host.noteFailure(file, failure.kind);
  }

  /**
   * Throws a whole file away, so that it is fetched again. That is tried once.
   * @param {string} path
   * @param {string} otherwise the error, the second time
   */
  async #renew(path, otherwise) {
    if (this.#renewed.has(path)) throw new ApiError(500, otherwise);
    this.#renewed.add(path);
    await this.#tables.remove([path]);
  }

  /** Drops all of a damaged file. If it is damaged once more, the fault is the host's.
   * @param {string} path */
  async #mend(path) {
    if (this.#renewed.has(path)) this.#fail(failureOf(new ChangedError(path)));
    this.#renewed.add(path);
    this.#damaged = path;
    await this.#tables.remove([path]);
  }

  /** Gets whole files. The others of their games come along where that costs little.
   * @param {string[]} paths */
  async #bringToHand(paths) {
    const tables = this.#tables;
    const folders = new Set(paths.map(folderOf));
    await tables.openKept(tables.pathsHere.filter((path) => folders.has(folderOf(path))));
    if (this.#host.hasRanges) return;

    const games = [...folders].map((folder) => tables.offline.filter(({ path }) => folderOf(path) === folder));
    const isLacking = (/** @type {Listed} */ { path }) => !tables.atHand.has(path) && !this.#failed.has(path);
    const wanted = games.flat().filter((file) => paths.includes(file.path) && isLacking(file));
    if (!wanted.length) return;
    const along = games.filter((files) => sizeOf(files) <= SMALL_BYTES).flat();
    const files = [...new Set([...wanted, ...along.filter(isLacking)])];
    if (!(await this.#consent.allows(sizeOf(files), sizeOf(games.flat())))) {
      return this.#fail({ paths: files.map(({ path }) => path), kind: "declined", message: t("site-declined") });
    }
    this.#heard(0);
    const failures = await Promise.all(files.map((file) => tables.fetch(file, this.#heard)));
    for (const failure of failures.slice(0, wanted.length)) if (failure) this.#fail(failure);
  }
}
