// Where the page keeps a game with its record, across screens, reloads and tabs.

/** @import { SavedGame } from "./types.js" */

import { recall, remember } from "./storage.js";

/**
 * One game under one key. Other tabs may hold it too, so call `refresh` before building on `game`.
 * @template {SavedGame} T
 */
export class GameStore {
  #key;

  /**
   * @param {string} key
   * @param {T} otherwise the game until one is saved
   */
  constructor(key, otherwise) {
    this.#key = key;
    this.game = otherwise;
    this.refresh();
  }

  /** Takes up what another tab has saved, and says whether there was anything. */
  refresh() {
    const saved = recall(this.#key, this.game);
    const isNews = Boolean(saved.question) && JSON.stringify(saved) !== JSON.stringify(this.game);
    if (isNews) this.game = saved;
    return isNews;
  }

  /** @param {T} game */
  save(game) {
    this.game = game;
    remember(this.#key, game);
  }

  /**
   * @param {() => void} changed is called when another tab has changed the game
   * @param {AbortSignal} signal
   */
  watch(changed, signal) {
    const look = () => {
      if (this.refresh()) changed();
    };
    addEventListener("storage", look, { signal });
    // A tab that the browser has put to sleep misses those events.
    document.addEventListener("visibilitychange", look, { signal });
  }
}
