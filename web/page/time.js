// The players' time: its choice in a form, and its display beside their names.

/** @import { Colour, Time } from "./types.js" */

import { field, find, html, say, template } from "./dom.js";
import { t } from "./language.js";

/** Each player's minutes, and the seconds that a move gains. */
const CONTROLS = [
  [1, 1],
  [3, 2],
  [5, 3],
  [10, 5],
  [15, 10],
  [30, 0],
];
const TICK_MS = 200;
/** So little time is shown as running out. */
const SHORT_MS = 20_000;

/** @typedef {Pick<Time, "seconds" | "increment">} Control */

/** @type {(control: Control) => string} */
export const controlText = ({ seconds, increment }) =>
  t("time-control", { minutes: Math.round(seconds / 6) / 10, increment });

/** @type {(time: Time, colour: Colour) => number} */
export const msOf = (time, colour) => time[`${colour}_ms`];

/** The time after it has run for so many `ms` more.
 * @type {(time: Time, ms: number) => Time} */
export function later(time, ms) {
  return time.running ? { ...time, [`${time.running}_ms`]: Math.max(0, msOf(time, time.running) - ms) } : time;
}

export class TimeField {
  #select;

  /** @param {HTMLFormElement} form has an element of the class `time-field` */
  constructor(form) {
    find(form, ".time-field").append(template("time-field"));
    this.#select = field(form, "time");
    for (const [minutes, increment] of CONTROLS) {
      const seconds = 60 * minutes;
      this.#select.append(html("option", { value: `${seconds}+${increment}` }, controlText({ seconds, increment })));
    }
  }

  /** @returns {Control | undefined} */
  get control() {
    const [seconds, increment] = this.#select.value.split("+").map(Number);
    return seconds ? { seconds, increment } : undefined;
  }

  set control(control) {
    this.#select.value = control ? `${control.seconds}+${control.increment}` : "";
  }
}

/** @type {(ms: number) => string} */
function clockText(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Shows a time, and counts it down until it is told another. It decides nothing. */
export class TimeFaces {
  /** @type {Record<Colour, HTMLElement>} */
  faces = { white: this.#face("white"), black: this.#face("black") };
  #ticker = 0;

  /** @param {Colour} side */
  #face(side) {
    return html("span", { class: "time", role: "timer", "aria-label": t("time-of-side", { side }), hidden: "" });
  }

  /** @param {Time | null | undefined} time as it stands now */
  show(time) {
    const since = Date.now();
    const tick = () => {
      this.#draw(time && later(time, Date.now() - since));
      if (!this.faces.white.isConnected) clearInterval(this.#ticker);
    };
    clearInterval(this.#ticker);
    this.#draw(time);
    if (time?.running) this.#ticker = setInterval(tick, TICK_MS);
  }

  /** @param {Time | null | undefined} time */
  #draw(time) {
    for (const colour of /** @type {const} */ (["white", "black"])) {
      const face = this.faces[colour];
      face.hidden = !time;
      if (!time) continue;
      say(face, clockText(msOf(time, colour)));
      face.classList.toggle("running", time.running === colour);
      face.classList.toggle("short", msOf(time, colour) < SHORT_MS);
    }
  }
}
