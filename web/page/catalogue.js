// Words the entries of a Fluent catalogue, as `crates/language/src/for_page.rs` has compiled it. The npm package has
// this file too.

/** @typedef {string | Part[]} Pattern */
/** A text, another entry (`@`), a variable (`$`), or a choice by that variable.
 * @typedef {string | { "@"?: string, $?: string, is?: Record<string, Pattern>, else?: Pattern }} Part */
/** @typedef {{ tag: string, entries: Record<string, Pattern> }} Catalogue */
/** An entry chooses by true and false as `yes` and `no`.
 * @typedef {Record<string, string | number | boolean | null | undefined>} Variables */
/** @typedef {(id: string, variables?: Variables) => string} Words */

/** An unknown entry reads as its name, and a missing variable as `{$name}`, as they do in Rust.
 * @type {(catalogue: Catalogue) => Words} */
export function wordsOf({ tag, entries }) {
  const plurals = new Intl.PluralRules(tag);

  /** @type {(part: Part, variables: Variables) => string} */
  function wordPart(part, variables) {
    if (typeof part === "string") return part;
    if (part["@"]) return words(part["@"], variables);
    const value = variables[part.$ ?? ""];
    if (!part.is) return String(value ?? `{$${part.$}}`);
    const keys = [typeof value === "boolean" ? (value ? "yes" : "no") : String(value)];
    if (typeof value === "number") keys.push(plurals.select(value));
    const key = keys.find((key) => Object.hasOwn(part.is ?? {}, key));
    return wordPattern(key ? part.is[key] : (part.else ?? ""), variables);
  }

  /** @type {(pattern: Pattern, variables: Variables) => string} */
  const wordPattern = (pattern, variables) =>
    typeof pattern === "string" ? pattern : pattern.map((part) => wordPart(part, variables)).join("");

  /** @type {Words} */
  const words = (id, variables = {}) => wordPattern(entries[id] ?? id, variables);
  return words;
}
