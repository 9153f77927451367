// "Your games": every game in which this browser holds a seat, as the server has it now.

/** @import { HeldSeat } from "../types.js" */
/** @import { Seat } from "./seats.js" */

import { button, find, focusOn, html, reveal } from "../dom.js";
import { dateText, t } from "../language.js";
import { link } from "../links.js";
import { other, resultText, rulesName } from "../words.js";
import { forgetSeat, isSameSeat, keepSeat, seats, titleOf } from "./seats.js";

/** How a game stands. Those that wait for this player have the rank 0, and those that are over the highest.
 * @type {(seat: HeldSeat) => { rank: number, words: string }} */
function standing({ colour, opponent, turn, result, offer }) {
  const isOffered = offer === other(colour);
  if (opponent === null) return { rank: 1, words: t("friend-nobody") };
  if (result && isOffered) return { rank: 0, words: t("friend-rematch-offered") };
  if (result && offer) return { rank: 1, words: t("friend-you-offered") };
  if (result) return { rank: 2, words: resultText(result, colour) };
  if (turn === colour) return { rank: 0, words: t("your-move") };
  return isOffered ? { rank: 0, words: t("friend-draw-offered") } : { rank: 1, words: t("friend-their-move") };
}

/** @param {HeldSeat} seat */
function gameRow(seat) {
  const { rank, words } = standing(seat);
  const title = titleOf(seat);
  const changed = new Date(seat.changed * 1000);
  const date = html("time", { datetime: changed.toISOString() }, dateText(changed));
  const anchor = html(
    "a",
    { href: link("game", { id: seat.id }) },
    html("i", { class: `chip ${seat.colour}` }),
    html("bdi", {}, title),
    html("span", { class: rank ? "standing" : "standing due" }, words),
    html(
      "span",
      { class: "words" },
      date,
      ` · ${t("friend-your-side", { side: seat.colour })} · ${rulesName(seat.rules)}`,
    ),
  );
  // A player may hold both seats of a game. The one that was clicked goes first, and so is the one that opens.
  anchor.addEventListener("click", () => keepSeat({ ...seat, title }));
  return html("li", {}, anchor);
}

/** @type {(seat: Seat, card: HTMLElement) => HTMLElement} */
function absentRow(seat, card) {
  const row = html("li", {}, html("bdi", {}, seat.title ?? ""));
  const forget = () => {
    if (!confirm(t("friend-confirm-forget"))) return;
    forgetSeat(seat);
    focusOn(card);
    row.remove();
  };
  row.append(
    button(
      { class: "button", "aria-label": t("friend-forget-named", { title: seat.title }) },
      forget,
      t("friend-forget"),
    ),
  );
  return row;
}

/**
 * @param {HTMLElement} card
 * @param {HeldSeat[]} held
 */
export function showGames(card, held) {
  const absent = seats().filter((kept) => kept.title && !held.some((seat) => isSameSeat(seat, kept)));
  const byRank = held.toSorted((one, another) => standing(one).rank - standing(another).rank);
  find(card, ".held").replaceChildren(...byRank.map(gameRow));
  find(card, ".absent ul").replaceChildren(...absent.map((seat) => absentRow(seat, card)));
  reveal(card, { ".absent": absent.length, ".none": !held.length && !absent.length });
}
