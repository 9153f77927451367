// Follows a game on the server, through dropped connections and restarts.

/** @import { FriendGame } from "../types.js" */

import { ApiError, call } from "../api.js";

const RETRY_MS = 1500;
/** The server speaks every 15 seconds, so a line that is silent for longer is dead. */
const SILENCE_MS = 35_000;
/** A browser allows a site six connections, so a hidden tab gives up its stream and asks this often. */
const HIDDEN_MS = 10_000;
/** A server that refuses a game has to be started anew before that changes. */
const REFUSED_MS = 5000;

/** Whether the server itself has said no: to this site, to this game, or to all games.
 * @type {(error: ApiError) => boolean} */
export const isRefusal = ({ status }) => [403, 404, 503].includes(status);

/**
 * @typedef {object} Listener
 * @property {() => Promise<void>} prepare comes before each attempt, and fails with it
 * @property {(game: FriendGame) => void} update
 * @property {(error?: ApiError) => void} trouble is told after each attempt why it failed, or that it did not
 */

/**
 * @param {string} route
 * @param {AbortSignal} signal
 * @param {Listener} listener
 */
export function follow(route, signal, { prepare, update, trouble }) {
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;

  /** @param {number} delay */
  function reconnectIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  }

  function listen() {
    stream?.close();
    stream = new EventSource(`api/${route}/events`);
    stream.addEventListener("heartbeat", () => reconnectIn(SILENCE_MS));
    stream.addEventListener("message", (event) => {
      reconnectIn(SILENCE_MS);
      update(JSON.parse(event.data));
    });
    // The browser would try again by itself, but not after an error page from a proxy.
    stream.addEventListener("error", () => reconnectIn(RETRY_MS));
  }

  // A stream does not say why it failed, so each attempt begins with a plain request.
  async function connect() {
    stream?.close();
    try {
      await prepare();
      update(await call(route, { signal }));
      trouble();
      if (!document.hidden) listen();
      reconnectIn(document.hidden ? HIDDEN_MS : SILENCE_MS);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      trouble(error);
      reconnectIn(isRefusal(error) ? REFUSED_MS : RETRY_MS);
    }
  }

  document.addEventListener("visibilitychange", connect, { signal });
  addEventListener("online", connect, { signal });
  addEventListener("offline", connect, { signal });
  signal.addEventListener("abort", () => {
    stream?.close();
    clearTimeout(timer);
  });
  connect();
}
