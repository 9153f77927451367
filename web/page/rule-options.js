// The rule options. Do not edit: `npm run types` generates this from the Rust list.

export const RULE_OPTIONS = [
  { choices: [], input: "text", label: "Men", name: "men" },
  {
    choices: [
      { label: "Nine men", value: 9, words: "on the nine-men board" },
      { label: "Six men", value: 6, words: "on the six-men board" },
      { label: "Twelve men", value: 12, words: "on the twelve-men board" },
    ],
    input: "text",
    label: "Board",
    name: "board",
  },
  { choices: [], input: "switch", label: "A side with three men may fly", name: "flying" },
  {
    choices: [
      { label: "No", value: false, words: null },
      { label: "Yes", value: true, words: "Lasker morris" },
    ],
    input: "switch",
    label: "A side with men in hand may slide too",
    name: "lasker",
  },
  {
    choices: [
      { label: "Even with some in hand", value: "any-hand", words: null },
      { label: "Only with an empty hand", value: "empty-hand", words: "flying only with an empty hand" },
    ],
    input: "choice",
    label: "In Lasker morris, three men fly",
    name: "lasker_flying",
  },
  {
    choices: [
      { label: "If there is no other", value: "last-resort", words: null },
      { label: "Always", value: "always", words: "men in mills may be taken" },
      { label: "Never", value: "never", words: "men in mills are never taken" },
    ],
    input: "choice",
    label: "A man in a mill may be taken",
    name: "from_mills",
  },
  {
    choices: [
      { label: "One man", value: "one", words: null },
      { label: "A man each", value: "each", words: "a capture for each mill" },
    ],
    input: "choice",
    label: "Two mills at once take",
    name: "double_mills",
  },
  {
    choices: [
      { label: "Is allowed", value: "free", words: null },
      { label: "Is banned", value: "banned", words: "no swinging back" },
    ],
    input: "choice",
    label: "Swinging straight back to a mill",
    name: "swing_back",
  },
  {
    choices: [
      { label: "Is a draw", value: "draw", words: null },
      { label: "Loses", value: "loss", words: "a full board loses" },
    ],
    input: "choice",
    label: "A full board",
    name: "full_board",
  },
  {
    choices: [
      { label: "100", value: 100, words: null },
      { label: "No clock", value: "none", words: "no clock" },
      { label: "", value: "#", words: "#-ply rule" },
    ],
    input: "text",
    label: "Quiet plies that draw",
    name: "clock_limit",
  },
  {
    choices: [
      { label: "No", value: "none", words: null },
      { label: "", value: "#", words: "#-ply rule with three men" },
    ],
    input: "text",
    label: "With three men, fewer quiet plies draw",
    name: "endgame_clock",
  },
];
