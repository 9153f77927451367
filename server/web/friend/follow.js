// Follows a game on the server, through dropped connections and restarts.

/** @import { FriendGame } from "../types.js" */

import { ApiError, call } from "../api.js";

const RETRY_MS = 1500;
/** The server speaks every 15 seconds, so a line that is silent for longer is dead. */
const SILENCE_MS = 35_000;
/** A browser allows a site six connections, so a hidden tab gives up its stream and asks this often. */
const HIDDEN_MS = 10_000;

/**
 * @param {string} route
 * @param {AbortSignal} signal
 * @param {{ update: (game: FriendGame) => void, online: (online: boolean) => void, gone: () => void }} listener
 */
export function follow(route, signal, { update, online, gone }) {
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
      update(await call(route, { signal }));
      online(true);
      if (!document.hidden) listen();
      reconnectIn(document.hidden ? HIDDEN_MS : SILENCE_MS);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 404) return gone();
      online(false);
      reconnectIn(RETRY_MS);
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
