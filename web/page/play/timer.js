// The time of a game under Play. It runs only while the game is in sight, so a game can be left and taken up again.

/** @import { Colour, Game, Match, Time } from "../types.js" */

import { later, msOf } from "../time.js";
import { capital } from "../words.js";

/** As between friends, nobody's time runs before each has made a move. */
export const UNTIMED_PLIES = 2;

/** @type {(control: Pick<Time, "seconds" | "increment">) => Time} */
export const freshTime = ({ seconds, increment }) => ({
  seconds,
  increment,
  white_ms: 1000 * seconds,
  black_ms: 1000 * seconds,
  running: null,
});

/** @type {(time: Time, mover: Colour) => Time} */
export const withIncrement = (time, mover) => ({ ...time, [`${mover}_ms`]: msOf(time, mover) + 1000 * time.increment });

/** Whose time has run out, if anyone's has.
 * @type {(match: Match) => Colour | undefined} */
export const flagged = ({ time }) =>
  /** @type {const} */ (["white", "black"]).find((side) => time && !msOf(time, side));

/** The server knows only the moves, so a loss on time is added here. Its reason is for records, and so in English.
 * @type {(game: Game, match: Match) => Game} */
export function withLossOnTime(game, match) {
  const loser = flagged(match);
  if (!loser || game.result) return game;
  const score = loser === "white" ? "0-1" : "1-0";
  return { ...game, legal: [], result: { score, ending: "time", reason: `${capital(loser)} ran out of time` } };
}

export class Timer {
  /** @type {{ time: Time, since: number } | undefined} */
  #run;
  #alarm = 0;
  #expired;

  /** @param {() => void} expired is called when the time that runs is used up */
  constructor(expired) {
    this.#expired = expired;
  }

  /** The time as it stands now, if it runs. */
  get time() {
    return this.#run && later(this.#run.time, Date.now() - this.#run.since);
  }

  /**
   * @param {Time} time
   * @param {Colour} mover
   */
  start(time, mover) {
    this.#run = { time: { ...time, running: mover }, since: Date.now() };
    // A timeout may come a little early.
    this.#alarm = setTimeout(this.#expired, msOf(time, mover) + 20);
  }

  /** Gives the time to store, if it was running. */
  stop() {
    const { time } = this;
    clearTimeout(this.#alarm);
    this.#run = undefined;
    return time && { ...time, running: null };
  }
}
