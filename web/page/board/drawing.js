// The shapes of a board. Neighbouring files and ranks are 100 units apart, with a1 at the origin.

/** @import { Colour, Geometry, Mark, Move } from "../types.js" */

import { svg } from "../dom.js";

export const STEP = 100;
export const MARGIN = 70;
const MAN = 32;

/** @type {(point: string) => { x: number, y: number }} */
export const spot = (point) => ({ x: (point.charCodeAt(0) - 97) * STEP, y: (1 - Number(point[1])) * STEP });

/** The part of the plane that the board covers.
 * @type {(geometry: Geometry) => { left: number, top: number, size: number }} */
export function frame({ ranks }) {
  const span = (ranks.length - 1) * STEP;
  return { left: -MARGIN, top: -span - MARGIN, size: span + 2 * MARGIN };
}

/** @type {(points: string[]) => string} */
const path = (points) => `M${points.map((point) => `${spot(point).x} ${spot(point).y}`).join("L")}`;

/** @type {(name: string, point: string, radius: number) => SVGElement} */
export const ring = (name, point, radius) =>
  svg("circle", { class: name, cx: spot(point).x, cy: spot(point).y, r: radius });

/** @type {(name: string, points: string[]) => SVGElement} */
export const stroke = (name, points) => svg("path", { class: name, d: path(points) });

/** @type {(geometry: Geometry) => SVGElement[]} */
export function grid({ ranks, lines }) {
  const d = lines.map(path).join("");
  const labels = ranks.flatMap((_, index) => [
    svg("text", { x: index * STEP, y: 53 }, "abcdefg"[index]),
    svg("text", { x: -53, y: -index * STEP }, String(index + 1)),
  ]);
  const points = ranks.flat().map((point) => ring("point", point, 9));
  return [svg("path", { class: "bevel", d }), svg("path", { class: "lines", d }), ...points, ...labels];
}

/** @type {(colour: Colour) => SVGElement} */
export function man(colour) {
  const body = svg(
    "g",
    {},
    svg("circle", { class: "shadow", cy: 5, r: MAN + 7, fill: "url(#shadow)" }),
    svg("circle", { class: "rim", r: MAN, fill: `url(#${colour})` }),
    svg("circle", { class: "groove", r: 22, fill: `url(#${colour}-dish)` }),
    svg("circle", { class: "groove", r: 11, fill: `url(#${colour})` }),
  );
  return svg("g", { class: `man ${colour}` }, body);
}

/** @type {(point: string) => SVGElement} */
export function cross(point) {
  const { x, y } = spot(point);
  return svg("path", { class: "taken", d: `M${x - 14} ${y - 14}l28 28m0 -28l-28 28` });
}

/** The direction from one point to another in degrees, and their distance.
 * @type {(from: string, to: string) => { angle: number, length: number }} */
function heading(from, to) {
  const across = spot(to).x - spot(from).x;
  const down = spot(to).y - spot(from).y;
  return { angle: (Math.atan2(down, across) * 180) / Math.PI, length: Math.hypot(across, down) };
}

/** @type {(move: Move) => SVGElement[]} */
export function advice({ from, to, captures }) {
  const shapes = [ring("hint", to, 26), ...captures.map((victim) => ring("hint", victim, 39))];
  if (!from) return shapes;
  const { angle, length } = heading(from, to);
  const transform = `translate(${spot(from).x} ${spot(from).y}) rotate(${angle})`;
  const d = `M22 -7H${length - 34}V-19L${length - 4} 0L${length - 34} 19V7H22Z`;
  return [...shapes, svg("path", { class: "arrow", d, transform })];
}

/** A sign of no entry, on the line that the man may not slide along.
 * @type {(ban: Move) => SVGElement} */
export function barrier({ to, from = to }) {
  const { angle, length } = heading(from, to);
  const transform = `translate(${spot(from).x} ${spot(from).y}) rotate(${angle}) translate(${(length + 22) / 2})`;
  return svg("g", { class: "ban", transform }, svg("circle", { r: 16 }), svg("path", { d: "M0 -10V10" }));
}

/**
 * A move's value. That of a slide lies on its line, next to the man, and points the way.
 * @type {(mark: Mark) => SVGElement}
 */
export function badge(mark) {
  const { from, to, sign } = mark;
  const { angle, length } = heading(from ?? to, to);
  const share = from ? Math.min(60 + (length - STEP) / 8, 76) / length : 0;
  const start = spot(from ?? to);
  const end = spot(to);
  const transform = `translate(${start.x + (end.x - start.x) * share} ${start.y + (end.y - start.y) * share})`;
  const shape = from
    ? svg("path", { d: "M33 0L16 16.5A23 23 0 1 1 16 -16.5Z", transform: `rotate(${angle})` })
    : svg("circle", { r: 25 });
  const name = `badge ${mark.value} ${mark.kind ?? ""} length-${sign.length}${mark.best ? " best" : ""}`;
  return svg("g", { class: name, transform, "data-from": from, "data-to": to }, shape, svg("text", {}, sign));
}
