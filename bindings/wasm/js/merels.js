// The functions of the HTTP API, with the same fields and answers, and no server.

/** @import { Advice, Analysis, Game, Info, Notes, Question, Review, Tags } from "./types.js" */
/** @import { Assignment, BookPage, Feedback, Progress, ProgressChange, Summary, Why } from "./types.js" */

import { FromFunction, FromHost, bytesOf } from "./sources.js";

/** @typedef {{ results: import("./types.js").Probed[] }} Results */
/** @typedef {{ games: import("./types.js").GameRecord[] }} Records */
/** @typedef {{ progress: Progress, standing: import("./types.js").Standing, added: number }} Progressed */

/** What an exercise is to be like. `today` counts the days from 1970.
 * @typedef {Options & {
 *   course: "puzzles" | "daily" | "endings" | "mistakes" | "openings", today: number, seed?: number, progress?: Progress,
 *   theme?: string, difficulty?: number, phase?: string, goal?: "win" | "draw", ending?: string, side?: "white" | "black"
 * }} Wish */

/** @typedef {import("./sources.js").Contents} Contents */
/** @typedef {import("./sources.js").Tables} Tables */

/** As the page asks, or in the other forms that the API takes.
 * @typedef {Omit<Question, "men" | "moves"> & {
 *   rules?: string | Omit<Question, "position" | "moves">, men?: number | string, moves?: string | string[]
 * }} Request */
/** @typedef {Omit<Request, "position" | "moves">} Options */

export class MerelsError extends Error {
  /**
   * @param {string} message
   * @param {"input" | "table"} kind whether the request is at fault, or a table's file
   */
  constructor(message, kind) {
    super(message);
    this.name = "MerelsError";
    this.kind = kind;
  }
}

/** Answers one question at a time, on the thread that asks. A value whose table is missing is `unknown`. */
export class Merels {
  #source;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * `open` is the usual way to get one.
   * @param {WebAssembly.Module} module `merels.wasm`, compiled
   * @param {Tables | URL} [tables] a function that gives their files, or the address of their folder
   */
  constructor(module, tables = () => undefined) {
    this.#source = tables instanceof URL ? new FromHost(module, tables) : new FromFunction(module, tables);
  }

  /** The version, the boards and the named games.
   * @returns {Promise<Info>} */
  info() {
    return this.ask("info");
  }

  /** The state of a game, with its legal moves.
   * @param {Request} [game]
   * @returns {Promise<Game>} */
  replay(game) {
    return this.ask("replay", game);
  }

  /** The value, every move ranked, and the best line.
   * @param {Request} [game]
   * @returns {Promise<Analysis>} */
  analyze(game) {
    return this.ask("analyze", game);
  }

  /** The values of up to 10,000 positions.
   * @param {Options & { positions: string[] }} batch
   * @returns {Promise<Results>} */
  probe(batch) {
    return this.ask("probe", batch);
  }

  /** The computer's move. With a `seed` it is the same on every machine.
   * @param {Request & { level: number | "beginner" | "easy" | "strong" | "hard" | "master", seed?: number }} game
   * @returns {Promise<Advice>} */
  move(game) {
    return this.ask("move", game);
  }

  /** The best move that can be found.
   * @param {Request} [game]
   * @returns {Promise<Advice>} */
  hint(game) {
    return this.ask("hint", game);
  }

  /** The value of every ply, and the mistakes.
   * @param {Request} game
   * @returns {Promise<Review>} */
  review(game) {
    return this.ask("review", game);
  }

  /** The games in a record of any format that `merels review` reads.
   * @param {string | Uint8Array} record
   * @param {Options} [options]
   * @returns {Promise<Records>} */
  record(record, options) {
    return this.ask("record", options, typeof record === "string" ? new TextEncoder().encode(record) : bytesOf(record));
  }

  /** A game as PGN.
   * @param {Request & Notes & { tags?: Tags }} game
   * @returns {Promise<{ pgn: string }>} */
  pgn(game) {
    return this.ask("pgn", game);
  }

  /** What is wrong with a move.
   * @param {Request & { move: string }} game
   * @returns {Promise<Why>} */
  why(game) {
    return this.ask("why", game);
  }

  /** The book's move, and all the distinct ones.
   * @param {Request} [game]
   * @returns {Promise<BookPage>} */
  book(game) {
    return this.ask("book", game);
  }

  /** A puzzle or a drill.
   * @param {Wish} wish
   * @returns {Promise<Assignment>} */
  exercise(wish) {
    return this.ask("exercise", wish);
  }

  /** The exercise that a `code` names, if the tables bear it out.
   * @param {{ code: string }} named
   * @returns {Promise<Assignment>} */
  prove(named) {
    return this.ask("prove", named);
  }

  /** Some puzzles, as codes and as a sheet to print.
   * @param {Omit<Wish, "course" | "today"> & { count?: number }} wish
   * @returns {Promise<import("./types.js").Sheet>} */
  sheet(wish) {
    return this.ask("sheet", wish);
  }

  /** The codes of the puzzles in a pack of Sanmill's, or in what `merels puzzles --json` prints.
   * @param {Parameters<Merels["record"]>[0]} file
   * @returns {Promise<import("./types.js").Pack>} */
  pack(file) {
    return this.ask("pack", {}, typeof file === "string" ? new TextEncoder().encode(file) : bytesOf(file));
  }

  /** Judges the next move in an exercise. Without one, it gives a `hint` instead.
   * @param {{ exercise: unknown, moves?: string[], move?: string, sequel?: boolean }} attempt
   * @returns {Promise<Partial<Feedback> & { hint?: string | null }>} */
  attempt(attempt) {
    return this.ask("attempt", attempt);
  }

  /** A player's progress, after an exercise or with new mistakes.
   * @param {ProgressChange & { today: number }} change
   * @returns {Promise<Progressed>} */
  progress(change) {
    return this.ask("progress", change);
  }

  /**
   * A rating from games against the levels, and the level to play next.
   * @param {{ games: { level: string | number, result: "win" | "draw" | "loss" }[] }} played oldest first
   */
  rating(played) {
    return this.ask("rating", played);
  }

  /** The summary of a player's games, with one more.
   * @param {Request & { side: "white" | "black", result?: string, summary?: Summary }} game
   * @returns {Promise<Summary>} */
  summary(game) {
    return this.ask("summary", game);
  }

  /** Any route of the HTTP API but those for games between friends, by its name after `/api/`.
   * @param {string} route
   * @param {object} [fields]
   * @param {Uint8Array} [record]
   * @returns {Promise<any>} */
  ask(route, fields = {}, record) {
    const answer = this.#last.then(() => this.#answer(route, fields, record));
    this.#last = answer.catch(() => {});
    return answer;
  }

  /** @type {(route: string, fields: object, record?: Uint8Array) => Promise<any>} */
  #answer = async (route, fields, record) => {
    const { answer, error, table } = await this.#source.ask([route, fields, record]);
    if (error) throw new MerelsError(error, table === "damaged" ? "table" : "input");
    return answer;
  };
}
