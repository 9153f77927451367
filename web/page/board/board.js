// A board that shows a scene and reports the points picked on it. It knows no rules.
// The picture is SVG; over it lies a button for each point, for fingers, keys and screen readers alike.

/** @import { Geometry, Scene } from "../types.js" */

import { html, isSecondClick, svg } from "../dom.js";
import { t } from "../language.js";
import * as draw from "./drawing.js";
import { listenToKeys } from "./keys.js";
import { Men } from "./men.js";

/** How far a pointer must travel to be a drag, in the board's units. */
const DRAG_DISTANCE = 16;

/** Two taps on a point within this time are a double tap, which not every browser reports as one. */
const DOUBLE_TAP_MS = 300;

/**
 * @typedef {object} Listener
 * @property {(point: string) => void} pick
 * @property {() => void} cancel
 * @property {boolean} [everyClick] whether a double click picks twice
 * @property {boolean} [sharesArrows] whether a click leaves the arrow keys to the screen, to step through a game
 */

/** @type {(scene: Scene, point: string) => string} */
function describe(scene, point) {
  const mark = scene.marks?.find(({ from, to }) => to === point && !from);
  const facts = [
    scene.white.includes(point) ? t("point-white") : scene.black.includes(point) ? t("point-black") : t("point-empty"),
    scene.unsent === point && t("point-unsent"),
    scene.selected === point && t("point-selected"),
    scene.movable?.includes(point) && t("point-movable"),
    scene.selected && scene.targets?.includes(point) && t("point-target"),
    scene.victims?.includes(point) && t("point-victim"),
    ...(scene.bans ?? []).map(({ from, to }) => from === point && t("point-banned", { to })),
    mark && mark.text,
  ];
  return [point, ...facts.filter(Boolean)].join(", ");
}

/** @type {(scene: Scene) => SVGElement[]} */
function underMen(scene) {
  const { geometry, last, selected, guides, movable = [], targets = [] } = scene;
  const own = last && scene.white.includes(last.to) ? scene.white : scene.black;
  const mills = geometry.mills.filter((mill) => last && mill.includes(last.to) && mill.every((p) => own.includes(p)));
  const shapes = [];
  if (last?.from) shapes.push(draw.ring("trace", last.from, 20));
  if (last) shapes.push(draw.ring("trace", last.to, 41));
  if (last) shapes.push(...last.captures.map(draw.cross));
  if (scene.closed) {
    for (const mill of mills)
      shapes.push(draw.stroke("mill", mill), ...mill.map((point) => draw.ring("mill", point, 35)));
  }
  if (guides && !selected) shapes.push(...movable.map((point) => draw.ring("movable", point, 38)));
  if (guides) shapes.push(...targets.map((point) => draw.ring(selected ? "target" : "target open", point, 17)));
  if (selected) shapes.push(draw.ring("selected", selected, 41));
  return shapes;
}

/** @type {(scene: Scene) => SVGElement[]} */
function overMen({ victims = [], noted = [], marks = [], bans = [], hint }) {
  const rings = victims.map((point) => draw.ring("victim", point, 39));
  return [
    ...rings,
    ...noted.map((point) => draw.ring("noted", point, 39)),
    ...bans.map(draw.barrier),
    ...(hint ? draw.advice(hint) : []),
    ...marks.map(draw.badge),
  ];
}

export class Board {
  #root;
  #grid = svg("g", { class: "grid" });
  #under = svg("g");
  #men = new Men();
  #over = svg("g");
  #picture = svg("svg", { "aria-hidden": true }, this.#grid, this.#under, this.#men.layer, this.#over);
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {Scene | undefined} */
  #scene;
  #listener;

  /**
   * @param {HTMLElement} root
   * @param {Listener} [listener] without one, the board is only a picture
   */
  constructor(root, listener) {
    this.#root = root;
    this.#listener = listener;
    root.append(this.#picture);
    if (!listener) return;
    listenToKeys(root, this.#buttons, listener);
    this.#listenToPointer(listener);
  }

  /** @param {Scene} scene */
  show(scene) {
    if (scene.geometry !== this.#scene?.geometry) this.#build(scene.geometry);
    this.#scene = scene;
    this.#root.dataset.actor = scene.actor ?? "";
    this.#under.replaceChildren(...underMen(scene));
    this.#men.show(scene);
    this.#over.replaceChildren(...overMen(scene));
    for (const [point, button] of this.#buttons) {
      button.ariaLabel = describe(scene, point);
      const role = /** @type {const} */ (["movable", "targets", "victims"]).find((key) => scene[key]?.includes(point));
      button.className = role ?? "";
    }
  }

  focus() {
    [...this.#buttons.values()].find((button) => button.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** @param {Geometry} geometry */
  #build(geometry) {
    const { left, top, size } = draw.frame(geometry);
    this.#picture.setAttribute("viewBox", `${left} ${top} ${size} ${size}`);
    this.#grid.replaceChildren(...draw.grid(geometry));
    this.#men.clear();
    this.#buttons.clear();
    for (const point of this.#listener ? geometry.ranks.flat() : []) {
      const button = html("button", { type: "button", "data-point": point, tabindex: this.#buttons.size ? -1 : 0 });
      const { x, y } = draw.spot(point);
      button.style.left = `${(100 * (x - left)) / size}%`;
      button.style.top = `${(100 * (y - top)) / size}%`;
      button.style.width = `${(100 * draw.STEP) / size}%`;
      this.#buttons.set(point, button);
    }
    this.#root.replaceChildren(this.#picture, ...this.#buttons.values());
  }

  /** @param {PointerEvent} event */
  #place({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.#picture.getScreenCTM()?.inverse());
  }

  /** @param {Listener} listener */
  #listenToPointer({ pick, cancel, everyClick }) {
    /** @type {{ point: string, origin: DOMPoint } | undefined} */
    let held;
    let dragged = false;
    let tap = { point: "", time: 0, isSecond: false };
    /** @type {(event: Event) => DOMStringMap} */
    const under = ({ target }) => {
      const element = target instanceof Element && target.closest("[data-point], [data-to]");
      return element instanceof HTMLElement || element instanceof SVGElement ? element.dataset : {};
    };

    this.#root.addEventListener("click", (event) => {
      // A drag ends with a click, which is ignored. Clicks by keys and screen readers have a `detail` of 0.
      if (dragged && event.detail > 0) return;
      if (!everyClick && (isSecondClick(event) || (tap.isSecond && event.detail > 0))) return;
      const { point, from, to } = under(event);
      for (const picked of [point, from, to]) if (picked) pick(picked);
      if (!point && !to) cancel();
    });
    this.#root.addEventListener("pointerdown", (event) => {
      const { point } = under(event);
      dragged = false;
      const isSecond =
        event.pointerType === "touch" && point === tap.point && event.timeStamp - tap.time < DOUBLE_TAP_MS;
      tap = { point: point ?? "", time: event.timeStamp, isSecond };
      const canDrag = point && event.button === 0 && this.#scene?.movable?.includes(point);
      if (!canDrag) return;
      held = { point, origin: this.#place(event) };
      this.#buttons.get(point)?.setPointerCapture(event.pointerId);
    });
    this.#root.addEventListener("pointermove", (event) => {
      if (!held) return;
      const at = this.#place(event);
      if (!dragged && Math.hypot(at.x - held.origin.x, at.y - held.origin.y) < DRAG_DISTANCE) return;
      if (!dragged && this.#scene?.selected !== held.point) pick(held.point);
      dragged = true;
      this.#men.drag(held.point, at);
    });
    /** @param {PointerEvent} event */
    const release = (event) => {
      if (held && dragged) {
        const at = this.#place(event);
        /** @param {string} point */
        const isNear = (point) => Math.hypot(draw.spot(point).x - at.x, draw.spot(point).y - at.y) < draw.STEP / 2;
        const target = event.type === "pointerup" && this.#scene?.targets?.find(isNear);
        this.#men.drag(held.point);
        if (target) pick(target);
      }
      held = undefined;
    };
    this.#root.addEventListener("pointerup", release);
    this.#root.addEventListener("pointercancel", release);
  }
}
