// Rule sets. Links, lessons and saved games name only what departs from the usual game of their men. The server
// would fill in the rest from its own options, so it is always sent all of them.

/** @import { Question, Rules } from "./types.js" */

/** @type {(keyof Rules)[]} */
export const RULE_FIELDS = ["men", "black_men", "board", "flying", "lasker", "from_mills", "full_board", "clock_limit"];

/** Whether two questions have the same rules and start.
 * @type {(one: Question, other: Question) => boolean} */
export const isSameGame = (one, other) =>
  one.position === other.position && RULE_FIELDS.every((name) => one[name] === other[name]);

/** @type {(men: number) => Omit<Rules, "men" | "flying">} */
const customOf = (men) => ({
  black_men: men,
  board: men <= 6 ? 6 : men <= 10 ? 9 : 12,
  lasker: false,
  from_mills: "last-resort",
  full_board: "draw",
  clock_limit: 100,
});

/** The fields with the usual rules of their men where they are silent. Without men, the server chooses the game.
 * @type {<T extends Partial<Rules>>(fields: T) => T} */
export const withCustom = (fields) => (fields.men ? { ...customOf(fields.men), ...fields } : fields);

/** The fields without those that `withCustom` brings back.
 * @type {<T>(fields: Record<string, T>) => Record<string, T>} */
export function withoutCustom(fields) {
  /** @type {Record<string, unknown>} */
  const custom = fields.men ? customOf(Number(fields.men)) : {};
  return Object.fromEntries(Object.entries(fields).filter(([name, value]) => value !== custom[name]));
}

/** A value that is neither a number nor a switch stays text, for the server to read or refuse.
 * @type {(text: string) => unknown} */
const typed = (text) => (/^\d+$/.test(text) ? Number(text) : text === "true" || (text !== "false" && text));

/** @type {(params: URLSearchParams) => Partial<Rules>} */
export function rulesIn(params) {
  const given = RULE_FIELDS.filter((name) => params.get(name)).map((name) => [name, typed(params.get(name) ?? "")]);
  const [white, black] = (params.get("men") ?? "").split("v").map(Number);
  return withCustom({ ...Object.fromEntries(given), ...(black ? { men: white, black_men: black } : {}) });
}

/** What sets the rules apart from the usual game of their men, in words.
 * @type {(rules: Rules) => string[]} */
export function departures({ men, board, lasker, from_mills, full_board, clock_limit }) {
  const custom = customOf(men);
  return [
    board !== custom.board && `${board}-men board`,
    lasker && "Lasker morris",
    from_mills !== custom.from_mills && `captures from mills: ${from_mills}`,
    full_board !== custom.full_board && "a full board loses",
    clock_limit !== custom.clock_limit && (clock_limit === "none" ? "no clock" : `${clock_limit}-ply rule`),
  ].filter((words) => words !== false);
}

/** Whether it is the game that its board is named for, with or without flying.
 * @type {(rules: Rules) => boolean} */
export const isUsual = (rules) =>
  rules.men === rules.board && rules.black_men === rules.board && departures(rules).length === 0;
