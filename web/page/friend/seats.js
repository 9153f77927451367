// The seats that this browser holds, latest first. Only the player removes one: a server that does not know a game
// may just have been started with another file of games.

/** @import { HeldSeat } from "../types.js" */

import { call } from "../api.js";
import { t } from "../language.js";
import { recall, remember } from "../storage.js";
import { other, sideName } from "../words.js";

/** A seat has a title once a server has confirmed it.
 * @typedef {{ id: string, token: string, title?: string }} Seat */

/** As many as one request may ask about. */
const SEATS_A_REQUEST = 1000;

/** @type {() => Seat[]} */
export const seats = () => recall("seats", []);

/** @type {(one: Seat, another: Seat) => boolean} */
export const isSameSeat = (one, another) => one.id === another.id && one.token === another.token;

/** @type {(seat: Seat) => Seat[]} */
const others = (seat) => seats().filter((kept) => !isSameSeat(kept, seat));

/** @type {(seat: Seat) => void} */
export function keepSeat({ id, token, title }) {
  remember("seats", [{ id, token, title }, ...others({ id, token })]);
}

/** @type {(seat: Seat) => void} */
export const forgetSeat = (seat) => remember("seats", others(seat));

/** @type {(seat: Pick<HeldSeat, "colour" | "opponent">) => string} */
export const titleOf = ({ colour, opponent }) =>
  opponent === null ? t("friend-invitation") : t("friend-against", { name: opponent || sideName(other(colour)) });

/**
 * Asks the server how this browser's games stand, and keeps the seats in rematches that began in its absence.
 * @param {AbortSignal} signal
 */
export async function heldSeats(signal) {
  const unasked = seats().map(({ id, token }) => ({ id, token }));
  /** @type {HeldSeat[]} */
  const held = [];
  // Even without seats there is one request, whose refusal says that games are switched off.
  do {
    /** @type {{ seats: HeldSeat[] }} */
    const reply = await call("seats", { body: { seats: unasked.splice(0, SEATS_A_REQUEST) }, signal });
    // A seat in a rematch comes with the game before it too, which another request may have named.
    held.push(...reply.seats.filter((seat) => !held.some((other) => isSameSeat(seat, other))));
  } while (unasked.length);
  const known = seats();
  for (const seat of held) {
    if (!known.some((kept) => kept.title && isSameSeat(kept, seat))) keepSeat({ ...seat, title: titleOf(seat) });
  }
  return held;
}

/**
 * This browser's seat in a game. Of two, it is the one that was used last.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function seatIn(id, signal) {
  const held = seats().length ? (await heldSeats(signal)).filter((seat) => seat.id === id) : [];
  return seats().flatMap((kept) => held.filter((seat) => isSameSeat(kept, seat)))[0];
}

/**
 * The token to join a game with. It is kept before it is sent, so that the seat is ours even if the reply is lost.
 * @param {string} id
 */
export function tokenFor(id) {
  const kept = seats().find((seat) => seat.id === id);
  if (kept) return kept.token;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  keepSeat({ id, token });
  return token;
}
