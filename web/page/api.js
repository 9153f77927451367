// Calls to the server, or to what stands in for it on the static site.
// Paths are relative, so the page works under any path.

/** @import { Advice, Analysis, Game, GameRecord, Info, Lesson, Notes, Question, Review, Rules, Tags } from "./types.js" */

/** @import { Assignment, BookPage, Feedback, Hint, ProgressChange, ProgressReport } from "./types.js" */
/** @import { Pack, Rating, Sequel, Sheet, Summary, Why } from "./types.js" */
import { catalogue, t } from "./language.js";
import { sentence } from "./words.js";

/** Longer than the server ever thinks. */
const PATIENCE_MS = 40_000;

export class ApiError extends Error {
  /**
   * @param {number} status 0 if no reply came
   * @param {string} message
   * @param {{ found?: boolean }} [reply]
   */
  constructor(status, message, reply) {
    super(sentence(message));
    this.status = status;
    /** The message as it came, to go inside another sentence. */
    this.reason = message;
    /** Whether the coach has looked, and has nothing of the kind that was asked for. */
    this.isUnfound = reply?.found === false;
  }

  /** Whether the same request may succeed later. */
  get mayPass() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

/**
 * @typedef {object} CallOptions
 * @property {string} [method]
 * @property {object} [body]
 * @property {string} [token]
 * @property {AbortSignal} [signal]
 */
/** @typedef {(route: string, options?: CallOptions) => Promise<any>} Caller */

/** @type {Caller | undefined} */
let standIn;

/** @param {Caller} caller answers from now on, as there is no server */
export function answerWith(caller) {
  standIn = caller;
}

export const hasServer = () => !standIn;

/** The event that the host of the tables answers again. */
const BACK = "merels-back";

export const announceBack = () => dispatchEvent(new Event(BACK));

/** Runs `action` whenever the connection or the host comes back.
 * @type {(action: () => void, signal: AbortSignal) => void} */
export function whenBack(action, signal) {
  for (const type of ["online", BACK]) addEventListener(type, action, { signal });
}

/** @type {Caller} */
export const call = (route, options) => (standIn ? standIn(route, options) : send(`api/${route}`, options));

/** @type {Caller} */
async function send(path, { body, method = body ? "POST" : "GET", token, signal } = {}) {
  const headers = { "Merels-Language": catalogue.tag, ...(token && { "Seat-Token": token }) };
  const timeout = AbortSignal.timeout(PATIENCE_MS);
  const content = body instanceof Blob ? body : JSON.stringify(body);
  const request = { method, headers, body: content, signal: AbortSignal.any([timeout, signal ?? timeout]) };
  const response = await fetch(path, request).catch(() => undefined);
  const reply = await response?.json().catch(() => undefined);
  signal?.throwIfAborted();
  if (!response || !reply) throw new ApiError(0, t("no-server"));
  if (!response.ok)
    throw new ApiError(response.status, String(reply.error ?? t("server-status", { status: response.status })), reply);
  return reply;
}

/** @type {(signal: AbortSignal) => Promise<Info>} */
export const info = (signal) => call("info", { signal });

/** @type {(signal: AbortSignal) => Promise<Lesson[]>} */
export const lessons = (signal) => send("lessons.json", { signal });

/** @type {(question: Question, signal?: AbortSignal) => Promise<Game>} */
export const replay = (body, signal) => call("replay", { body, signal });

/** @type {(question: Question & { grades?: boolean }, signal: AbortSignal) => Promise<Analysis>} */
export const analyze = (body, signal) => call("analyze", { body, signal });

/** @type {(question: Question & { level: string }, signal: AbortSignal) => Promise<Advice>} */
export const computerMove = (body, signal) => call("move", { body, signal });

/** @type {(question: Question, signal: AbortSignal) => Promise<Advice>} */
export const hint = (body, signal) => call("hint", { body, signal });

/** @type {(question: Question, signal: AbortSignal) => Promise<Review>} */
export const review = (body, signal) => call("review", { body, signal });

/** @type {(record: Blob, rules: Partial<Rules>, signal: AbortSignal) => Promise<{ games: GameRecord[] }>} */
export function readRecord(body, rules, signal) {
  const query = new URLSearchParams(Object.entries(rules).map(([name, value]) => [name, String(value)]));
  return call(`record?${query}`, { body, signal });
}

/** @type {(question: Question & Notes & { tags: Tags }) => Promise<{ pgn: string }>} */
export const writeRecord = (body) => call("pgn", { body });

/** @type {(question: Question & { move: string }, signal: AbortSignal) => Promise<Why>} */
export const why = (body, signal) => call("why", { body, signal });

/** @type {(question: Question, signal: AbortSignal) => Promise<BookPage>} */
export const book = (body, signal) => call("book", { body, signal });

/** @type {(wish: object, signal: AbortSignal) => Promise<Assignment>} */
export const exercise = (body, signal) => call("exercise", { body, signal });

/** @type {(code: string, signal: AbortSignal) => Promise<Assignment>} */
export const prove = (code, signal) => call("prove", { body: { code }, signal });

/** @type {(wish: object, signal: AbortSignal) => Promise<Sheet>} */
export const sheet = (body, signal) => call("sheet", { body, signal });

/** @type {(file: Blob, signal: AbortSignal) => Promise<Pack>} */
export const readPack = (body, signal) => call("pack", { body, signal });

/** @type {(attempt: { exercise: unknown, moves?: string[], move: string }, signal: AbortSignal) => Promise<Feedback>} */
export const attempt = (body, signal) => call("attempt", { body, signal });

/** @type {(attempt: { exercise: unknown, moves?: string[] }, signal: AbortSignal) => Promise<Hint>} */
export const exerciseHint = (body, signal) => call("attempt", { body, signal });

/** @type {(solved: { exercise: unknown, moves?: string[] }, signal: AbortSignal) => Promise<Sequel>} */
export const sequel = (solved, signal) => call("attempt", { body: { ...solved, sequel: true }, signal });

/** @type {(games: { level: string, result: string }[], signal: AbortSignal) => Promise<Rating>} */
export const rating = (games, signal) => call("rating", { body: { games }, signal });

/** @type {(change: ProgressChange & { today: number }) => Promise<ProgressReport>} */
export const progress = (body) => call("progress", { body });

/** @type {(game: Question & { side: string, result?: string, summary?: Summary }, signal: AbortSignal) => Promise<Summary>} */
export const summary = (body, signal) => call("summary", { body, signal });

/**
 * What to tell the user of a failed call. Anything else that was thrown is passed on.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof ApiError) return error.message;
  throw error;
}

/**
 * For an extra that the page can do without: passes on any error but that no answer has come.
 * @param {unknown} error
 */
export function unlessOffline(error) {
  if (!(error instanceof ApiError && error.mayPass)) throw error;
}

/** Lets only the latest of several tasks run on, so that a slow reply never overwrites a newer one. */
export class Latest {
  #current = new AbortController();
  #screen;

  /** @param {AbortSignal} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** Aborts the task before, and gives the signal of the next. */
  next() {
    this.#current.abort();
    this.#current = new AbortController();
    return AbortSignal.any([this.#screen, this.#current.signal]);
  }
}
