// The order of the downloads: what the player waits for comes first, and has the connection to itself.

/** @import { Listed } from "./download.js" */

import { download } from "./download.js";

const MOST_URGENT = 6;
/** Few, as they are not interrupted when something urgent comes. */
const MOST_IN_BACKGROUND = 2;

/** @typedef {{ file: Listed, bytes: number, state: "waiting" | "running" | "ended", begin: () => void }} Job */

export class Queue {
  /** Since the queue was last empty.
   * @type {Job[]} */
  #jobs = [];
  #isUrgent;
  #changed;

  /**
   * @param {(file: Listed) => boolean} isUrgent
   * @param {() => void} changed is called at all progress
   */
  constructor(isUrgent, changed) {
    this.#isUrgent = isUrgent;
    this.#changed = changed;
  }

  /** @param {Listed} file */
  async fetch(file) {
    const { promise: turn, resolve: begin } = Promise.withResolvers();
    /** @type {Job} */
    const job = { file, bytes: 0, state: "waiting", begin: () => begin(undefined) };
    this.#jobs.push(job);
    this.advance();
    await turn;
    try {
      return await download(file, (bytes) => {
        job.bytes = bytes;
        this.#changed();
      });
    } finally {
      Object.assign(job, { state: "ended", bytes: file.size });
      this.advance();
    }
  }

  /** Begins the downloads whose turn it is. Call it when a file has become urgent. */
  advance() {
    const open = this.#jobs.filter(({ state }) => state !== "ended");
    const urgent = open.filter(({ file }) => this.#isUrgent(file));
    for (const job of urgent.length ? urgent.slice(0, MOST_URGENT) : open.slice(0, MOST_IN_BACKGROUND)) {
      job.state = "running";
      job.begin();
    }
    if (!open.length) this.#jobs = [];
    this.#changed();
  }

  /** The bytes that have come and those in all: of the urgent downloads if there are any, and else of the rest. */
  get progress() {
    const urgent = this.#jobs.filter(({ file }) => this.#isUrgent(file));
    const isUrgent = urgent.some(({ state }) => state !== "ended");
    const jobs = isUrgent ? urgent : this.#jobs;
    const done = jobs.reduce((sum, { bytes }) => sum + bytes, 0);
    return { isUrgent, done, total: jobs.reduce((sum, { file }) => sum + file.size, 0) };
  }
}
