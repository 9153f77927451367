// How a game between friends stands, in words.

/** @import { Colour, FriendGame } from "../types.js" */

import { t } from "../language.js";
import { withRemarks } from "../panel.js";
import { controlText } from "../time.js";
import { endingText, other, resultText, rulesName, sentence, sideName } from "../words.js";

/** @type {(state: FriendGame) => Colour | undefined} */
export function freeSeat({ white, black }) {
  if (white === null) return "white";
  if (black === null) return "black";
  return undefined;
}

/** @type {(state: FriendGame, colour: Colour) => string} */
const nameOf = (state, colour) => state[colour] || sideName(colour);

/** @type {(state: FriendGame) => string} */
const thingOffered = ({ game }) => (game.result ? "rematch" : "draw");

/** The other player's offer, if there is one.
 * @type {(state: FriendGame, own?: Colour) => string} */
export const offerText = (state, own) =>
  own && state.offer === other(own)
    ? t("friend-offers", { name: nameOf(state, other(own)), offer: thingOffered(state) })
    : "";

/** What has become of this player's own offer.
 * @type {(state: FriendGame, own?: Colour) => string} */
export function answerText(state, own) {
  const offer = thingOffered(state);
  if (own && state.declined === own) return t("friend-declined", { name: nameOf(state, other(own)), offer });
  return own && state.offer === own ? t("friend-offered", { offer }) : "";
}

/**
 * The headline and its detail.
 * @param {FriendGame} state
 * @param {Colour | undefined} own
 * @param {string} instruction what the board waits for
 * @returns {[string, string]}
 */
export function statusText(state, own, instruction) {
  const { game } = state;
  const free = freeSeat(state);
  if (free && own) return [t("friend-invite"), t("friend-invite-how")];
  if (free) {
    const host = state[other(free)] || t("friend-someone");
    const terms = [rulesName(game.rules), ...(state.time ? [controlText(state.time)] : [])];
    return [
      t("friend-invited"),
      [t("friend-offers-side", { name: host, side: free }), ...terms.map(sentence)].join("\n"),
    ];
  }
  if (game.result) return [resultText(game.result, own), sentence(endingText(game.result, game.rules))];
  if (game.turn === own) return [t("your-move"), withRemarks(instruction, game)];
  const role = own ? sentence(t("friend-your-side", { side: own })) : t("friend-watching");
  return [t("friend-to-move", { name: nameOf(state, game.turn) }), withRemarks(role, game)];
}
