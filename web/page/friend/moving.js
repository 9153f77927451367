// Moves a seat to another device or address. A browser keeps each address's seats apart, so one travels in the
// fragment of a link, which no server or proxy sees.

/** @import { Info, Ticket } from "../types.js" */

import { ApiError, call } from "../api.js";
import { toast } from "../dom.js";
import { t } from "../language.js";
import { link, sharedLink } from "../links.js";
import { recall, remember } from "../storage.js";
import { keepSeat } from "./seats.js";

/** How long an invitation waits to hear from the shared address. */
const PATIENCE_MS = 2000;
/** A link must not send its reader on to any site, but only back to the server's own computer. */
const LOOPBACK = /^http:\/\/(localhost|127(\.\d+){3}):\d+$/;

/** @type {(ticket: Ticket, back?: string) => string} */
const seatFragment = ({ id, token }, back) => link("game", { id, seat: token, back });

/** Never ends, so that nothing is shown meanwhile.
 * @type {(url: URL) => Promise<never>} */
const leaveFor = (url) => new Promise(() => location.replace(url));

/** The link that seats whoever opens it.
 * @type {(info: Info, ticket: Ticket) => string} */
export const seatLink = (info, ticket) => sharedLink(info, seatFragment(ticket)).url;

/**
 * If an invitation's link names another address of this server, takes the host's seat there and comes back.
 * Otherwise a host who opened his own link would be offered the other seat.
 * @param {Info} info
 * @param {Ticket} ticket
 * @param {AbortSignal} signal
 */
export async function carrySeat(info, ticket, signal) {
  const there = new URL(sharedLink(info, seatFragment(ticket, location.origin)).url);
  const game = new URL(`api/games/${ticket.id}`, there).href;
  if (there.origin === location.origin || !LOOPBACK.test(location.origin) || recall("carried", "") === game) return;
  const reply = await fetch(game, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => undefined);
  signal.throwIfAborted();
  if (!reply?.ok) return;
  remember("carried", game);
  await leaveFor(there);
}

/**
 * Takes the seat that the page's address holds, and says whether it held one. It stays there until the server answers.
 * @param {URLSearchParams} params
 * @param {AbortSignal} signal
 */
export async function takeLinkedSeat(params, signal) {
  const id = params.get("id") ?? "";
  const token = params.get("seat");
  const back = params.get("back") ?? "";
  if (!token) return false;
  /** @type {Ticket | undefined} */
  const ticket = await call(`games/${encodeURIComponent(id)}/seat`, { token, signal }).catch((error) => {
    if (!(error instanceof ApiError && error.status === 403)) throw error;
    toast(t("friend-no-seat"));
  });
  if (ticket) keepSeat(ticket);
  params.delete("seat");
  history.replaceState(null, "", link("game", { id }));
  // The seat goes back too, for a browser that stores nothing.
  if (ticket && LOOPBACK.test(back) && back !== location.origin) await leaveFor(new URL(seatFragment(ticket), back));
  return true;
}
