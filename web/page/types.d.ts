// The JSON of docs/api.md, and what the modules pass to each other. The answers are generated from the Rust types.

import type { Colour, Geometry, Grade, Info, Line, Mistake, Outcome, Progress } from "./answers.js";
import type { RuledMove, Rules, Standing, Tags, Time, Verdict } from "./answers.js";

export type * from "./answers.js";

export type Question = Partial<Rules> & {
  rules?: string;
  position?: string;
  moves?: string[];
  clock?: boolean;
  play_on?: boolean;
};
export type ProgressChange = Question & {
  progress?: Progress;
  exercise?: unknown;
  solved?: boolean;
  skipped?: boolean;
  mistakes?: Mistake[];
  repertoire?: { side: Colour; add?: string[][]; forget?: string[][] };
};
/** A line of the player's repertoire. */
export type OwnLine = { game: string; black: boolean; moves: string[]; due: number };
export type ProgressReport = {
  progress: Progress;
  standing: Standing;
  added: number;
  refusals: string[];
  lines: OwnLine[];
};
export type GradedMove = RuledMove & Grade;
export type Move = { from?: string; to: string; captures: string[] };

/** What a record says beside its moves and tags. */
export type Notes = Partial<Omit<Line, "moves">>;
/** The tags that told how a game ended while `moves` were its main line. */
export type Ending = { moves: string[]; tags: Tags };
/** The text that a game was read from, with `\n` for line ends; the rules chosen for it; and its place there, from 0. */
export type Source = { text: string; rules: Partial<Rules>; index: number };
/** A game as the browser keeps it. */
export type SavedGame = Notes & {
  question: Question;
  tags?: Tags;
  warnings?: string[];
  /** Why it is cut short, in the reader's language. The tag `Unread` says that in English. */
  fault?: string;
  endings?: Ending[];
  source?: Source;
};
/**
 * The game under Play. `undone` is what Redo brings back, and `byHard` the plies that Hard has made in Master's place.
 * Release b87e69c saved only whether there were any, as `standIn`.
 */
export type Match = SavedGame & {
  level: string;
  side: Colour | "both";
  byHard?: number[];
  standIn?: boolean;
  undone?: string[];
  id?: string;
  /** As it stood when it last stopped. */
  time?: Time;
};
/** An unfinished game, and when another took its place. */
export type SetAside = { match: Match; time: number };

export type Choice = Verdict & { move: string };
export type Lesson = Rules & { name: string; position: string; good: Choice; bad: Choice };

/** A finished game. `isLearned` says that its mistakes are in the progress. */
export type PlayedGame = {
  id?: string;
  question: Question;
  tags: Tags;
  side: Colour | "both";
  time?: number;
  isLearned?: boolean;
};

/** A value on the board: on the point `to`, or on the line to it if `from` is given. */
export type Mark = Omit<Move, "captures"> &
  Pick<Grade, "kind"> & { value: Outcome; sign: string; text: string; best: boolean };

/** Everything that a board shows. */
export type Scene = Record<Colour, string[]> & {
  geometry: Geometry;
  /** The colour that may act. */
  actor?: Colour;
  selected?: string;
  /** The man whose move the server has not yet taken. */
  unsent?: string;
  /** The men that may be dragged. */
  movable?: string[];
  targets?: string[];
  victims?: string[];
  /** Whether to show `movable` and `targets`. */
  guides?: boolean;
  last?: Move;
  /** Whether the last move closed a mill. */
  closed?: boolean;
  /** The slides that may not be made on their side's next turn. */
  bans?: Move[];
  hint?: Move;
  marks?: Mark[];
  /** The points that an explanation speaks of. */
  noted?: string[];
};

/** What a screen is given. `signal` tells it that the user has left. */
export type Visit = { root: HTMLElement; params: URLSearchParams; info: Info; signal: AbortSignal };
