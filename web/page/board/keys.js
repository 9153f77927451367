// The keyboard on a board: arrows go from point to point, and a point's name picks it.

import { spot } from "./drawing.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(points: string[], from: string, direction: [number, number]) => string | undefined} */
function nextPoint(points, from, [right, down]) {
  /** @param {string} point */
  const distance = (point) => {
    const x = spot(point).x - spot(from).x;
    const y = spot(point).y - spot(from).y;
    return x * down === y * right ? x * right + y * down : 0;
  };
  return points.filter((point) => distance(point) > 0).sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * @param {HTMLElement} root
 * @param {Map<string, HTMLButtonElement>} buttons
 * @param {{ cancel: () => void, sharesArrows?: boolean }} listener
 */
export function listenToKeys(root, buttons, { cancel, sharesArrows }) {
  let previous = "";
  let clicked = false;
  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.target instanceof HTMLElement)) return;
    // Some keyboards, such as the French, have their digits under Shift. The digit's key counts with or without it.
    if (event.key === "Shift") return;
    const arrow = ARROWS[event.key];
    const named = buttons.get(previous + event.key) ?? buttons.get(previous + event.code.replace("Digit", ""));
    previous = event.key.toLowerCase();
    const steers = arrow && !(sharesArrows && clicked);
    if (steers) {
      const next = nextPoint([...buttons.keys()], event.target.dataset.point ?? "", arrow);
      if (next) buttons.get(next)?.focus();
    }
    if (event.key === "Escape") cancel();
    named?.focus();
    named?.click();
    if (steers) event.preventDefault();
    if (!arrow) clicked = false;
  });
  root.addEventListener("pointerdown", () => (clicked = true));
  root.addEventListener("keyup", ({ key }) => {
    if (key === "Tab") clicked = false;
  });
  // The whole board is one stop for the Tab key.
  root.addEventListener("focusin", (event) => {
    for (const button of buttons.values()) button.tabIndex = button === event.target ? 0 : -1;
  });
}
