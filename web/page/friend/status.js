// How a game between friends stands, in words.

/** @import { Colour, FriendGame } from "../types.js" */

import { remarks } from "../panel.js";
import { capital, other, resultText, rulesName, sentence } from "../words.js";

/** @type {(state: FriendGame) => Colour | undefined} */
export function freeSeat({ white, black }) {
  if (white === null) return "white";
  if (black === null) return "black";
  return undefined;
}

/** @type {(state: FriendGame, colour: Colour) => string} */
const nameOf = (state, colour) => state[colour] || capital(colour);

/** @type {(state: FriendGame) => string} */
const thingOffered = ({ game }) => (game.result ? "rematch" : "draw");

/** The other player's offer, if there is one.
 * @type {(state: FriendGame, own?: Colour) => string} */
export const offerText = (state, own) =>
  own && state.offer === other(own) ? `${nameOf(state, other(own))} offers a ${thingOffered(state)}.` : "";

/** What has become of this player's own offer.
 * @type {(state: FriendGame, own?: Colour) => string} */
export function answerText(state, own) {
  if (own && state.declined === own) return `${nameOf(state, other(own))} declined the ${thingOffered(state)}.`;
  return own && state.offer === own ? `You have offered a ${thingOffered(state)}.` : "";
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
  if (free && own) return ["Invite your friend", "The first to join by this link plays against you."];
  if (free) {
    const host = state[other(free)] || "A friend";
    return ["You are invited", `${host} offers you ${capital(free)}.\n${rulesName(game.rules)}.`];
  }
  if (game.result) return [resultText(game.result, own), sentence(game.result.reason)];
  if (game.turn === own) return ["Your move", instruction + remarks(game)];
  const role = own ? `You play ${capital(own)}.` : "You are watching.";
  return [`${nameOf(state, game.turn)} to move`, role + remarks(game)];
}
