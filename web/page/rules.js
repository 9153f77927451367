// Rule sets. Links, lessons and saved games name only what departs from the usual game of their men. The server
// would fill in the rest from its own options, so it is always sent all of them.

/** @import { Question, Rules } from "./types.js" */

import { RULE_OPTIONS } from "./rule-options.js";

/** In a choice, it stands for any number. */
const ANY_NUMBER = "#";

/** Each option has a field, and Black's men have one more. */
export const RULE_FIELDS = /** @type {(keyof Rules)[]} */ (
  RULE_OPTIONS.flatMap(({ name }) => (name === "men" ? [name, "black_men"] : [name]))
);

/** The first choice of an option is the usual one. */
const USUAL = Object.fromEntries(
  RULE_OPTIONS.filter(({ choices }) => choices.length > 0).map(({ name, choices }) => [name, choices[0].value]),
);

/** Whether two questions have the same rules and start. A stored one lacks the options that came after it.
 * @type {(one: Question, other: Question) => boolean} */
export function isSameGame(one, other) {
  const [first, second] = [one, other].map(withCustom);
  return one.position === other.position && RULE_FIELDS.every((name) => first[name] === second[name]);
}

/** The usual rules of so many men, but for flying, which the server settles.
 * @type {(men: number) => Record<string, unknown>} */
const customOf = (men) => ({ black_men: men, ...USUAL, board: men <= 6 ? 6 : men <= 10 ? 9 : 12 });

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
export const typed = (text) => (/^\d+$/.test(text) ? Number(text) : text === "true" || (text !== "false" && text));

/** The rule fields that a link spells out.
 * @type {(params: URLSearchParams) => Partial<Rules>} */
export function ruleFieldsIn(params) {
  const given = RULE_FIELDS.filter((name) => params.get(name)).map((name) => [name, typed(params.get(name) ?? "")]);
  const [white, black] = (params.get("men") ?? "").split("v").map(Number);
  return { ...Object.fromEntries(given), ...(black ? { men: white, black_men: black } : {}) };
}

/** @type {(params: URLSearchParams) => Partial<Rules>} */
export const rulesIn = (params) => withCustom(ruleFieldsIn(params));

/** The options that set the rules apart from the usual game of their men, each with its value.
 * @type {(rules: Rules) => [string, string | number | boolean][]} */
export function departures(rules) {
  const custom = customOf(rules.men);
  return RULE_OPTIONS.flatMap(({ name, choices }) => {
    const value = rules[/** @type {keyof Rules} */ (name)];
    const choice = choices.find((choice) => choice.value === value || choice.value === ANY_NUMBER);
    return value !== custom[name] && value !== undefined && choice?.departs ? [[name, value]] : [];
  });
}

/** Whether it is the game that its board is named for, with or without flying.
 * @type {(rules: Rules) => boolean} */
export const isUsual = (rules) =>
  rules.men === rules.board && rules.black_men === rules.board && departures(rules).length === 0;
