// The rule options. Do not edit: `npm run types` generates this from the Rust list.

export const RULE_OPTIONS = [
  { choices: [], input: "text", name: "men" },
  {
    choices: [
      { departs: true, value: 9 },
      { departs: true, value: 6 },
      { departs: true, value: 12 },
    ],
    input: "text",
    name: "board",
  },
  { choices: [], input: "switch", name: "flying" },
  {
    choices: [
      { departs: false, value: false },
      { departs: true, value: true },
    ],
    input: "switch",
    name: "lasker",
  },
  {
    choices: [
      { departs: false, value: "any-hand" },
      { departs: true, value: "empty-hand" },
    ],
    input: "choice",
    name: "lasker_flying",
  },
  {
    choices: [
      { departs: false, value: "last-resort" },
      { departs: true, value: "always" },
      { departs: true, value: "never" },
    ],
    input: "choice",
    name: "from_mills",
  },
  {
    choices: [
      { departs: false, value: "one" },
      { departs: true, value: "each" },
    ],
    input: "choice",
    name: "double_mills",
  },
  {
    choices: [
      { departs: false, value: "free" },
      { departs: true, value: "banned" },
    ],
    input: "choice",
    name: "swing_back",
  },
  {
    choices: [
      { departs: false, value: "draw" },
      { departs: true, value: "loss" },
    ],
    input: "choice",
    name: "full_board",
  },
  {
    choices: [
      { departs: false, value: 100 },
      { departs: true, value: "none" },
      { departs: true, value: "#" },
    ],
    input: "text",
    name: "clock_limit",
  },
  {
    choices: [
      { departs: false, value: "none" },
      { departs: true, value: "#" },
    ],
    input: "text",
    name: "endgame_clock",
  },
];
