// The buttons and keys that step through a game.

import { bind } from "../dom.js";

/** Each button's name, its key, and the plies that it goes.
 * @type {[string, string, number][]} */
const STEPS = [
  ["first", "Home", -Infinity],
  ["back", "ArrowLeft", -1],
  ["forward", "ArrowRight", 1],
  ["last", "End", Infinity],
];

/**
 * @param {HTMLElement} root
 * @param {(plies: number) => void} step
 * @param {AbortSignal} signal
 */
export function listenForSteps(root, step, signal) {
  for (const [name, , plies] of STEPS) bind(root, { [name]: () => step(plies) });
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const { target, altKey, metaKey } = event;
    const plies = STEPS.find(([, key]) => key === event.key)?.[2];
    const isTaken = event.defaultPrevented || (target instanceof Element && target.closest("dialog"));
    if (!plies || altKey || metaKey || isTaken) return;
    event.preventDefault();
    step(plies);
  };
  addEventListener("keydown", press, { signal });
}
