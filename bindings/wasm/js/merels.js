// The functions of the HTTP API, with the same fields and answers, and no server.

/** @import { Advice, Analysis, Game, Info, Notes, Question, Review, Tags } from "./types.js" */
/** @import { Assignment, BookPage, Feedback, Progress, ProgressChange, Summary, Why } from "./types.js" */

import { COMING, Instance } from "./instance.js";

/** @typedef {{ results: import("./types.js").Probed[] }} Results */
/** @typedef {{ games: import("./types.js").GameRecord[] }} Records */
/** @typedef {{ progress: Progress, standing: import("./types.js").Standing, added: number }} Progressed */

/** What an exercise is to be like. `today` counts the days from 1970.
 * @typedef {Options & {
 *   course: "puzzles" | "daily" | "endings" | "mistakes" | "openings", today: number, seed?: number, progress?: Progress,
 *   theme?: string, difficulty?: number, phase?: string, goal?: "win" | "draw", ending?: string, side?: "white" | "black"
 * }} Wish */

/** The bytes of a table's file, or nothing if there is no such file.
 * @typedef {Uint8Array | ArrayBuffer | undefined | null} Contents */

/** Is asked for files by their path in a folder of tables, such as `nine/4v4.merels`.
 * @typedef {(path: string) => Contents | Promise<Contents>} Tables */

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

/** @type {(contents: Contents) => Uint8Array | undefined} */
function bytesOf(contents) {
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents);
  if (contents instanceof Uint8Array || contents === undefined || contents === null) return contents ?? undefined;
  throw new TypeError("a table must be given as a Uint8Array or an ArrayBuffer");
}

/** Answers one question at a time, on the thread that asks. A value whose table is missing is `unknown`. */
export class Merels {
  #instance;
  #tables;
  /** The files that have come for this question, and all that turned out not to exist.
   * @type {Map<string, Uint8Array | undefined>} */
  #arrived = new Map();
  /** @type {Map<string, Promise<unknown>>} */
  #coming = new Map();
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * `open` is the usual way to get one.
   * @param {WebAssembly.Module} module `merels.wasm`, compiled
   * @param {Tables} [tables]
   */
  constructor(module, tables = () => undefined) {
    this.#instance = new Instance(module, (path) => this.#read(path));
    this.#tables = tables;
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
   * @param {Request & { level: "beginner" | "easy" | "strong" | "hard" | "master", seed?: number }} game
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

  /** Judges the next move in an exercise. Without one, it gives a `hint` instead.
   * @param {{ exercise: unknown, moves?: string[], move?: string }} attempt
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
    for (;;) {
      this.#coming.clear();
      const { answer, error, table } = await this.#instance.ask(route, fields, record);
      // Even a final answer waits for its files, so that it does not depend on which had been read before.
      if (this.#coming.size) {
        await Promise.all(this.#coming.values());
        continue;
      }
      // The module has its own copies by now.
      for (const [path, bytes] of this.#arrived) if (bytes) this.#arrived.delete(path);
      if (error) throw new MerelsError(error, table === "damaged" ? "table" : "input");
      return answer;
    }
  };

  /** @param {string} path */
  #read(path) {
    if (this.#arrived.has(path)) return this.#arrived.get(path);
    if (this.#coming.has(path)) return COMING;
    const contents = this.#tables(path);
    if (!(contents instanceof Promise)) return bytesOf(contents);
    this.#coming.set(
      path,
      contents.then((contents) => this.#arrived.set(path, bytesOf(contents))),
    );
    return COMING;
  }
}
