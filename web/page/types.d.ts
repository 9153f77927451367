// The JSON of docs/api.md, and what the modules pass to each other.

export type Colour = "white" | "black";
export type Outcome = "win" | "draw" | "loss" | "unknown";
export type Rules = {
  men: number;
  black_men: number;
  board: number;
  flying: boolean;
  lasker: boolean;
  from_mills: string;
  full_board: string;
  clock_limit: number | "none";
};
export type Verdict = { value: Outcome; plies: number | null };
export type Move = { from?: string; to: string; capture?: string };
export type Question = Partial<Rules> & { position?: string; moves?: string[]; clock?: boolean; play_on?: boolean };

export type Geometry = Rules & { ranks: string[][]; lines: [string, string][]; mills: string[][] };
export type NamedGame = { name: string; title: string; rules: Rules };
export type Info = {
  version: string;
  rules: Rules;
  clock: boolean;
  shared_url: string | null;
  boards: Geometry[];
  games: NamedGame[];
};

export type Side = { men: string[]; hand: number; lost: number };
export type Result = { score: "1-0" | "0-1" | "1/2-1/2"; reason: string };
export type Game = {
  rules: Rules;
  start: string;
  moves: string[];
  position: string;
  turn: Colour;
  phase: "place" | "slide" | "fly";
  clock: number;
  white: Side;
  black: Side;
  legal: string[];
  /** Which game was assumed, if the position fits several. */
  warnings?: string[];
  result: Result | null;
};

export type Metric = "depth-to-end" | "depth-to-capture";
/** A result under the clock and repetition. */
export type Ruling = Verdict & {
  metric: Metric | null;
  drawn_by: "clock" | "repetition" | null;
  unproved: "win" | "loss" | null;

  text: string;
};
export type RuledMove = Ruling & { move: string };
export type RankedMove = Verdict & { move: string; by_rules: Outcome } & Traps;
/** A move with its mirror images. */
export type Listed = { move: string; images: string[] };
export type Traps = { replies?: number; losing_replies?: number };
export type Analysis = Verdict & {
  position: string;
  rules: Rules;
  ending: string | null;
  metric: Metric;
  stands: boolean | null;
  without_draw_rules: Verdict | null;
  by_rules: Ruling & { line: string[]; moves: RuledMove[] };
  moves: RankedMove[];
  listing: Listed[];
  line: string[];
  missing: string | null;
};
export type Probed = {
  position: string;
  value: Outcome | "error";
  plies: number | null;
  error?: string;
  missing?: string;
};
export type Advice = { move: string; exact: boolean; certain: boolean; score: string; missing: string | null };

export type Tags = Record<string, string>;
/** `comments` has one for the start and one for each move. A variation replaces the move at its `ply`, from 1. */
export type Line = { moves: string[]; comments: string[]; glyphs: number[][]; variations: (Line & { ply: number })[] };
export type GameRecord = Line & {
  rules: Rules;
  start: string;
  tags: Tags;
  warnings: string[];
  error: string | null;
};
/** What a record says beside its moves and tags. */
export type Notes = Partial<Omit<Line, "moves">>;
/** A game as the browser keeps it. */
export type SavedGame = Notes & { question: Question; tags?: Tags; warnings?: string[] };
/** The game under Play. `standIn` says that Hard has made a move of Master's. */
export type Match = SavedGame & { level: string; side: Colour | "both"; standIn?: boolean };

export type Choice = Verdict & { move: string };
export type Lesson = Rules & { title: string; text: string; position: string; good: Choice; bad: Choice };

export type ReviewedPly = {
  move: string;
  side: Colour;
  position: string;
  line: string[];
  before: Outcome;
  after: Outcome;
  best: string | null;
  mistake: boolean;
  mark: string | null;
  mistake_text: string | null;
  why: Why | null;
  certain: boolean;
  by_rules: Ruling;
};
export type Review = {
  result: Result["score"] | "*";
  warnings: string[];
  plies: ReviewedPly[];
  missing: string | null;
};

export type Why = {
  title: string | null;
  text: string;
  turning_point: { line: string[]; plies: number; points: string[] };
};
export type BookMove = Listed & Traps & { by_rules: Ruling; refutation: string[] };
export type BookPage = { move: string | null; moves: BookMove[] };
/** The page only hands the `exercise` back. */
export type Assignment = { exercise: unknown; title: string; brief: string; game: Game };
export type Feedback = {
  status: "right" | "solved" | "slip" | "astray";
  text: string;
  game: Game;
  answered: Game | null;
};
export type Progress = { version: number };
export type Mistake = { position: string; played: string; better: string };
export type ProgressChange = { progress?: Progress; exercise?: unknown; solved?: boolean; mistakes?: Mistake[] };
export type Tally = { tried: number; solved: number };
export type Standing = Record<"puzzles" | "endings" | "openings", Tally> &
  Record<"rating" | "daily_streak" | "mistakes_due", number>;
export type Summary = Record<"games" | "won" | "drawn" | "lost" | "unvalued", number> & {
  lost_by: Partial<Record<"blockade" | "two-men", number>>;
  lost_in: Partial<Record<string, number>>;
  accuracy: Record<string, { moves: number; kept: number }>;
  mistakes: Mistake[];
  kinds: { idea: string | null; title: string; count: number }[];
  repeats: (Mistake & { rules: Rules; count: number })[];
};
/** A finished game. `isLearned` says that its mistakes are in the progress. */
export type PlayedGame = { question: Question; tags: Tags; side: Colour | "both"; time?: number; isLearned?: boolean };

export type Ticket = { id: string; colour: Colour; token: string };
export type FriendGame = Record<Colour, string | null> & {
  revision: number;
  game: Game;
  offer: Colour | null;
  declined: Colour | null;
  rematch: string | null;
};
export type HeldSeat = Ticket & {
  opponent: string | null;
  rules: Rules;
  turn: Colour;
  result: Result | null;
  offer: Colour | null;
  changed: number;
};

/** A value on the board: on the point `to`, or on the line to it if `from` is given. */
export type Mark = Move & { value: Outcome; sign: string; text: string; best: boolean };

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
  hint?: Move;
  marks?: Mark[];
  /** The points that an explanation speaks of. */
  noted?: string[];
};

/** What a screen is given. `signal` tells it that the user has left. */
export type Visit = { root: HTMLElement; params: URLSearchParams; info: Info; signal: AbortSignal };
