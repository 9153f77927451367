// The seats that this browser holds, latest first.

import { recall, remember } from "../storage.js";

/** @typedef {{ id: string, token: string, title?: string }} Seat */

const MOST_SEATS = 200;

/** @type {() => Seat[]} */
export const seats = () => recall("seats", []);

/** @type {(id: string) => Seat | undefined} */
export const seatIn = (id) => seats().find((seat) => seat.id === id);

/** @type {(id: string) => Seat[]} */
const others = (id) => seats().filter((seat) => seat.id !== id);

/** @type {(seat: Seat) => void} */
export const keepSeat = (seat) => remember("seats", [seat, ...others(seat.id)].slice(0, MOST_SEATS));

/** @type {(id: string) => void} */
export const forgetSeat = (id) => remember("seats", others(id));

export function newToken() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
