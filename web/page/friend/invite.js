// Makes a game for a friend to join, above the list of those made before.

/** @import { Ticket, Visit } from "../types.js" */

import { ApiError, call } from "../api.js";
import { field, find, onSubmit, reveal } from "../dom.js";
import { t } from "../language.js";
import { link, sharedLink } from "../links.js";
import { showMessage } from "../panel.js";
import { RulesFields } from "../rules-fields.js";
import { recall, remember } from "../storage.js";
import { Action, Task } from "../task.js";
import { TimeField } from "../time.js";
import { showGames } from "./list.js";
import { heldSeats, keepSeat, titleOf } from "./seats.js";

const REFRESH_MS = 15_000;

/** @param {Visit} visit */
function listGames({ root, signal }) {
  const card = find(root, ".games");
  const listing = new Task(find(card, ".task"), signal);
  let shown = "";

  /** @param {AbortSignal} signal */
  async function load(signal) {
    try {
      const held = await heldSeats(signal);
      showMessage(find(root, ".off"), null);
      // Drawing the same list again would only take the keyboard's focus out of it.
      if (shown !== JSON.stringify(held)) showGames(card, held);
      shown = JSON.stringify(held);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 503)) throw error;
      showMessage(find(root, ".off"), error.message);
    }
  }

  const refresh = () => {
    if (!document.hidden) listing.once(t("doing-find-games"), load);
  };
  const timer = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", refresh, { signal });
  refresh();
}

/** @param {Visit} visit */
export function invite(visit) {
  const { root, info, signal } = visit;
  const form = find(root, "form", HTMLFormElement);
  const making = new Action(find(form, ".task"), signal);
  const fields = new RulesFields(form, info);
  const time = new TimeField(form);
  fields.rules = info.rules;
  field(form, "name").value = recall("name", "");
  /** The game that has been made. Another click may come while its screen opens, and must not make a second.
   * @type {Ticket | undefined} */
  let made;

  /** @param {AbortSignal} signal */
  async function make(signal) {
    const name = field(form, "name").value;
    const colour = field(form, "colour").value;
    remember("name", name);
    /** @type {Ticket} */
    const ticket = (made ??= await call("games", {
      body: { ...fields.rules, name, colour, time: time.control },
      signal,
    }));
    keepSeat({ ...ticket, title: titleOf({ ...ticket, opponent: null }) });
    location.hash = link("game", { id: ticket.id });
  }

  onSubmit(form, () => making.once(t("doing-make-game"), make));
  reveal(root, { ".only-here": sharedLink(info, "").onlyHere });
  listGames(visit);
}
