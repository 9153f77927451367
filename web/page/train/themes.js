// The themes of puzzles that can be asked for.

import { html } from "../dom.js";
import { t } from "../language.js";

/** Those that the coach names in an explanation too. */
export const IDEAS = [
  "open-mill",
  "two-threats",
  "unstoppable-mill",
  "running-mill",
  "penned-in",
  "zugzwang",
  "wrong-man",
  "flying-too-soon",
  "missed-mill",
  "which-mill",
  "early-mill",
  "crossings",
  "room",
];

export const themeOptions = () =>
  [...IDEAS, "quiet-move", "sacrifice", "combination"].map((name) =>
    html("option", { value: name }, t(`theme-${name}`)),
  );
