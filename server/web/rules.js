// Rule sets. Links, lessons and saved games name only what departs from the usual game of their men. The server
// would fill in the rest from its own options, so it is always sent all of them.

/** @import { Rules } from "./types.js" */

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

/** @type {(params: URLSearchParams) => Partial<Rules>} */
export function rulesIn(params) {
  /** @type {(names: string[], read: (text: string) => unknown) => unknown[][]} */
  const fields = (names, read) =>
    [...params].filter(([name, text]) => names.includes(name) && text).map(([name, text]) => [name, read(text)]);
  const given = [
    ...fields(["men", "black_men", "board", "clock_limit"], Number),
    ...fields(["flying", "lasker"], (text) => text === "true"),
    ...fields(["from_mills", "full_board"], String),
  ];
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
    clock_limit !== custom.clock_limit && `${clock_limit}-ply rule`,
  ].filter((words) => words !== false);
}

/** Whether it is the game that its board is named for, with or without flying.
 * @type {(rules: Rules) => boolean} */
export const isUsual = (rules) =>
  rules.men === rules.board && rules.black_men === rules.board && departures(rules).length === 0;
