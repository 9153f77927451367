// The men on a board. Each keeps its element from one position to the next, so that it can slide.

/** @import { Colour, Scene } from "../types.js" */

import { svg } from "../dom.js";
import { man, spot } from "./drawing.js";

const FADE_MS = 400;

/** @type {(element: SVGElement, at: { x: number, y: number }) => void} */
function put(element, { x, y }) {
  element.style.transform = `translate(${x}px, ${y}px)`;
}

export class Men {
  layer = svg("g");
  /** @type {Record<Colour, Map<string, SVGElement>>} */
  #men = { white: new Map(), black: new Map() };

  /** @param {Scene} scene */
  show(scene) {
    this.#arrange("white", scene.white);
    this.#arrange("black", scene.black);
    for (const [point, element] of [...this.#men.white, ...this.#men.black]) {
      element.classList.toggle("lifted", point === scene.selected);
      element.classList.toggle("unsent", point === scene.unsent);
      if (!element.classList.contains("dragged")) put(element, spot(point));
    }
  }

  /**
   * @param {Colour} colour
   * @param {string[]} points
   */
  #arrange(colour, points) {
    const men = this.#men[colour];
    const left = [...men].filter(([point]) => !points.includes(point));
    const entered = points.filter((point) => !men.has(point));
    const slider = left.length === 1 && entered.length === 1 ? left[0][1] : undefined;
    for (const [point, element] of left) {
      men.delete(point);
      if (element === slider) continue;
      element.classList.add("leaving");
      setTimeout(() => element.remove(), FADE_MS);
    }
    for (const point of entered) men.set(point, slider ?? this.layer.appendChild(man(colour)));
  }

  clear() {
    this.layer.replaceChildren();
    this.#men = { white: new Map(), black: new Map() };
  }

  /**
   * Holds the man of `point` under the pointer, or without `at` lets him go.
   * @param {string} point
   * @param {{ x: number, y: number }} [at]
   */
  drag(point, at) {
    const element = this.#men.white.get(point) ?? this.#men.black.get(point);
    if (!element) return;
    if (at && element !== this.layer.lastChild) this.layer.append(element);
    element.classList.toggle("dragged", Boolean(at));
    put(element, at ?? spot(point));
  }
}
