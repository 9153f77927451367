// The JSON of docs/api.md. Do not edit: `npm run types` generates it from the Rust types.

export type Colour = "white" | "black";

export type Outcome = "win" | "draw" | "loss" | "unknown";

export type Metric = "depth-to-end" | "depth-to-capture";

export type Score = "1-0" | "0-1" | "1/2-1/2";

export type Finish = "two-men" | "blockade";

export type Idea =
  | "open-mill"
  | "two-threats"
  | "unstoppable-mill"
  | "running-mill"
  | "penned-in"
  | "zugzwang"
  | "wrong-man"
  | "flying-too-soon"
  | "missed-mill"
  | "which-mill"
  | "early-mill"
  | "crossings"
  | "room";

export type AttemptStatus = "right" | "solved" | "slip" | "astray";

export type Tags = Record<string, string>;

/**
 * What a reply says about its request, if there is anything to say.
 */
export type RequestNote = {
  /**
   * The names of the fields that were not read.
   */
  ignored?: Array<string>;
  /**
   * Which game was assumed, if the position fits several.
   */
  warnings?: Array<string>;
};

export type Rules = {
  men: number;
  black_men: number;
  board: number;
  flying: boolean;
  lasker: boolean;
  lasker_flying: string;
  from_mills: string;
  double_mills: string;
  swing_back: string;
  full_board: string;
  clock_limit: number | "none";
  endgame_clock: number | "none";
};

export type Geometry = {
  ranks: Array<Array<string>>;
  lines: Array<[string, string]>;
  mills: Array<Array<string>>;
} & Rules;

export type NamedGame = { name: string; title: string; difference: string; rules: Rules };

export type Level = { name: string; title: string; summary: string };

export type Info = {
  version: string;
  rules: Rules;
  clock: boolean;
  shared_url: string | null;
  boards: Geometry[];
  games: Array<NamedGame>;
  levels: Array<Level>;
};

export type Side = {
  men: Array<string>;
  hand: number;
  lost: number;
  /**
   * The slide that it may not make on its next turn.
   */
  ban: string | null;
};

/**
 * How a game ended, by the rules or by the players' will.
 */
export type Result = {
  score: Score;
  /**
   * Always in English, since records keep it.
   */
  reason: string;
  /**
   * What `Ending::name` calls it, or `resignation`, `agreement` or `time`.
   */
  ending: string;
};

export type Game = {
  rules: Rules;
  start: string;
  moves: Array<string>;
  position: string;
  turn: Colour;
  phase: "place" | "slide" | "fly";
  clock: number;
  /**
   * The plies that draw from here, unless the game has no clock.
   */
  clock_limit: number | null;
  white: Side;
  black: Side;
  legal: Array<string>;
  result: Result | null;
} & RequestNote;

/**
 * A result under the rules, or the lack of one, as the fields `value` and `plies`.
 */
export type Verdict = { value: Outcome; plies: number | null };

/**
 * A result under the clock and repetition. All is certain, except what `unproved` and `text` say.
 */
export type Ruling = {
  value: Outcome;
  /**
   * The depth of a win or loss, if the draw rules are known not to change it.
   */
  plies: number | null;
  /**
   * What `plies` counts.
   */
  metric: Metric | null;
  drawn_by: "clock" | "repetition" | null;
  /**
   * The tables' win or loss, where a draw rule may undo it.
   */
  unproved: "win" | "loss" | null;
  /**
   * Always false. It stays because programs may read it.
   */
  presumed: boolean;
  text: string;
};

export type RuledMove = {
  move: string;
  value: Outcome;
  /**
   * The depth of a win or loss, if the draw rules are known not to change it.
   */
  plies: number | null;
  /**
   * What `plies` counts.
   */
  metric: Metric | null;
  drawn_by: "clock" | "repetition" | null;
  /**
   * The tables' win or loss, where a draw rule may undo it.
   */
  unproved: "win" | "loss" | null;
  /**
   * Always false. It stays because programs may read it.
   */
  presumed: boolean;
  text: string;
};

export type ByRules = {
  line: Array<string>;
  /**
   * Best first, by the rules.
   */
  moves: Array<RuledMove>;
  value: Outcome;
  /**
   * The depth of a win or loss, if the draw rules are known not to change it.
   */
  plies: number | null;
  /**
   * What `plies` counts.
   */
  metric: Metric | null;
  drawn_by: "clock" | "repetition" | null;
  /**
   * The tables' win or loss, where a draw rule may undo it.
   */
  unproved: "win" | "loss" | null;
  /**
   * Always false. It stays because programs may read it.
   */
  presumed: boolean;
  text: string;
};

/**
 * How many replies a drawing move leaves, and how many of them lose.
 */
export type Traps = { replies?: number; losing_replies?: number };

export type RankedMove = { move: string; by_rules: Outcome; value: Outcome; plies: number | null } & Traps;

/**
 * What a drawing move means for people. All three are left out of any other.
 */
export type Grade = { risk?: number; pressure?: number; kind?: "safe" | "testing" | "dangerous" };

/**
 * An entry of the list for people: a move, and its mirror images.
 */
export type Listed = {
  move: string;
  images: Array<string>;
  risk?: number;
  pressure?: number;
  kind?: "safe" | "testing" | "dangerous";
};

export type Analysis = {
  position: string;
  rules: Rules;
  metric: Metric;
  /**
   * Whether the draw rules leave the outcome as it is without them.
   */
  stands: boolean | null;
  /**
   * The result without the draw rules, if they change it.
   */
  without_draw_rules: Verdict | null;
  by_rules: ByRules;
  moves: Array<RankedMove>;
  listing: Array<Listed>;
  line: Array<string>;
  /**
   * Why the game is over.
   */
  ending: string | null;
  /**
   * Why the value, or that of a move, is unknown.
   */
  missing: string | null;
  value: Outcome;
  plies: number | null;
};

/**
 * A legal move, with its value for the side that makes it.
 */
export type ValuedMove = { move: string; value: Outcome; plies: number | null };

export type Probed = {
  position: string;
  moves?: Array<ValuedMove>;
  error?: string;
  /**
   * Why a value is unknown, with the command that mends it.
   */
  missing?: string;
  warnings?: Array<string>;
} & { value: Outcome | "error"; plies: number | null };

export type Advice = {
  move: string;
  /**
   * Whether the move comes from the tables.
   */
  exact: boolean;
  /**
   * Whether its result is certain under the clock and repetition too.
   */
  certain: boolean;
  score: string;
  /**
   * Why Hard chose in Master's place.
   */
  missing: string | null;
};

export type Rating = {
  rating: number;
  games: number;
  /**
   * The opponent to play next.
   */
  level: string;
};

export type Line = {
  /**
   * For a variation, the move that it replaces in the line that holds it, from 1.
   */
  ply?: number;
  moves: Array<string>;
  /**
   * One before the first move, and one after each.
   */
  comments: Array<string>;
  /**
   * A list for each move.
   */
  glyphs: Array<Array<number>>;
  variations: (Line & { ply: number })[];
};

export type GameRecord = {
  rules: Rules;
  start: string;
  tags: Tags;
  warnings: Array<string>;
  error: string | null;
  /**
   * For a variation, the move that it replaces in the line that holds it, from 1.
   */
  ply?: number;
  moves: Array<string>;
  /**
   * One before the first move, and one after each.
   */
  comments: Array<string>;
  /**
   * A list for each move.
   */
  glyphs: Array<Array<number>>;
  variations: (Line & { ply: number })[];
};

export type Remark = { kind: "only-move" | "trouble" | "longer" | "shorter"; mark: string; text: string };

export type ReviewedPly = {
  move: string;
  side: Colour;
  before: Outcome;
  after: Outcome;
  /**
   * The depth of `after`, and what it counts.
   */
  after_plies: number | null;
  after_metric: Metric | null;
  /**
   * Whether `before` and `after` are both known.
   */
  certain: boolean;
  /**
   * The verdict on the position after the ply, for the side that moved.
   */
  by_rules: Ruling;
  mistake: boolean;
  /**
   * For a mistake: `?` or `??`, and what it changes.
   */
  mark: string | null;
  mistake_text: string | null;
  best: string | null;
  line: Array<string>;
  why: Why | null;
  remark: Remark | null;
  /**
   * The position after the ply.
   */
  position: string;
};

export type ReviewedSide = {
  name: string | null;
  plies: number;
  valued: number;
  mistakes: Array<number>;
  /**
   * In percent.
   */
  accuracy: number | null;
  /**
   * The name of the level that it has played like.
   */
  level: string | null;
};

export type RecordError = {
  line: number;
  ply: number | null;
  cause: string;
  /**
   * The line, the ply and the cause in one sentence.
   */
  message: string;
};

export type Review = {
  rules: Rules;
  tags: Tags;
  /**
   * Null, like the final position, if the record's start was refused.
   */
  start_position: string | null;
  final_position: string | null;
  result: Score | "*";
  ending: string | null;
  warnings: Array<string>;
  error: RecordError | null;
  /**
   * The rule of the record that no game here has. No ply then has a value.
   */
  unknown_rule: string | null;
  /**
   * Why some values are unknown.
   */
  missing: string | null;
  white: ReviewedSide;
  black: ReviewedSide;
  plies: Array<ReviewedPly>;
};

export type TurningPoint = {
  /**
   * A line from the position before the move, and how many of its plies lead to the turning
   * point.
   */
  line: Array<string>;
  plies: number;
  position: string;
  points: Array<string>;
};

export type BetterMove = { move: string; by_rules: Ruling; line: Array<string> };

export type Why = {
  move: string;
  by_rules: Ruling;
  line: Array<string>;
  ending: Finish | null;
  first_capture: number | null;
  idea: Idea | null;
  title: string | null;
  /**
   * The move and the play that `text` speaks of.
   */
  shown: Array<string>;
  turning_point: TurningPoint;
  better: BetterMove | null;
  text: string;
};

export type BookMove = {
  by_rules: Ruling;
  refutation: Array<string>;
  move: string;
  images: Array<string>;
  risk?: number;
  pressure?: number;
  kind?: "safe" | "testing" | "dangerous";
} & Traps;

export type BookPage = { move: string | null; moves: Array<BookMove> };

export type Assignment = {
  /**
   * The caller only hands it back.
   */
  exercise: unknown;
  title: string;
  brief: string;
  /**
   * How it is done, if a lesson says that.
   */
  method: string | null;
  /**
   * What `prove` takes, to set the same exercise again.
   */
  code: string;
  game: Game;
};

export type Feedback = {
  status: AttemptStatus;
  text: string;
  /**
   * The game after the move.
   */
  game: Game;
  /**
   * The game after the reply, if there is one.
   */
  answered: Game | null;
};

export type HintStep = { text: string; points: Array<string> };

export type Hint = {
  hint: string | null;
  /**
   * Each tells more, and the last names the move.
   */
  steps: Array<HintStep>;
};

export type Sequel = {
  /**
   * The game after each further move.
   */
  games: Array<Game>;
  text: string;
};

/**
 * The caller keeps it whole and hands it back. Its other fields are the coach's own.
 */
export type Progress = { version: number };

export type Tally = { tried: number; solved: number };

export type LessonStanding = { name: string; title: string; solved: number; passed: boolean };

export type Standing = {
  rating: number;
  puzzles: Tally;
  endings: Tally;
  openings: Tally;
  daily_done: boolean;
  daily_streak: number;
  mistakes_due: number;
  mistakes_kept: number;
  mistakes_learned: number;
  lines_due: number;
  lines_kept: number;
  lessons: Array<LessonStanding>;
};

export type Mistake = { position: string; played: string; better: string };

export type RepeatedMistake = { count: number; rules: Rules; position: string; played: string; better: string };

export type MistakeKind = { idea: Idea | null; title: string; count: number };

export type Accuracy = { moves: number; kept: number };

export type Summary = {
  games: number;
  won: number;
  drawn: number;
  lost: number;
  lost_by: Partial<Record<Finish, number>>;
  lost_in: Partial<Record<string, number>>;
  accuracy: Record<string, Accuracy>;
  unvalued: number;
  mistakes: Array<Mistake>;
  kinds: Array<MistakeKind>;
  repeats: Array<RepeatedMistake>;
};

export type Sheet = {
  /**
   * Fewer than were asked for, if the stock has no more of that kind.
   */
  codes: Array<string>;
  html: string;
  css: string;
};

export type Pack = {
  codes: Array<string>;
  /**
   * For each puzzle that cannot be read, the reason.
   */
  refusals: Array<string>;
};

/**
 * The players' time, as it stands when the view is sent.
 */
export type Time = {
  /**
   * What each player begins with.
   */
  seconds: number;
  /**
   * The seconds that a player gains with each move.
   */
  increment: number;
  white_ms: number;
  black_ms: number;
  running: Colour | null;
};

/**
 * A seat at a game, and the token that holds it.
 */
export type Ticket = { id: string; colour: Colour; token: string };

/**
 * All that anyone with the game's link may know.
 */
export type FriendGame = {
  /**
   * Grows with each change.
   */
  revision: number;
  game: Game;
  /**
   * The player's name, or null while the seat is free.
   */
  white: string | null;
  black: string | null;
  /**
   * Who offers a draw or, after the end, a rematch.
   */
  offer: Colour | null;
  /**
   * Whose offer was declined.
   */
  declined: Colour | null;
  /**
   * The id of the next game.
   */
  rematch: string | null;
  /**
   * Null in a game that is not timed.
   */
  time: Time | null;
};

/**
 * A game in brief, for the holder of a ticket.
 */
export type HeldSeat = {
  opponent: string | null;
  rules: Rules;
  plies: number;
  turn: Colour;
  result: Result | null;
  offer: Colour | null;
  /**
   * In seconds since 1970.
   */
  changed: number;
  id: string;
  colour: Colour;
  token: string;
};
