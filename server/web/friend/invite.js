// Makes a game for a friend to join, and lists those made before.

/** @import { Ticket, Visit } from "../types.js" */

import { call } from "../api.js";
import { field, find, html, onSubmit, reveal } from "../dom.js";
import { link, sharedLink } from "../links.js";
import { RulesFields } from "../panel.js";
import { recall, remember } from "../storage.js";
import { keepSeat, seats } from "./seats.js";

const GAMES_LISTED = 10;

/** @param {Visit} visit */
export function invite({ root, info }) {
  const form = find(root, "form", HTMLFormElement);
  const fields = new RulesFields(form, info);
  fields.rules = info.rules;
  field(form, "name").value = recall("name", "");
  onSubmit(form, async () => {
    const [name, colour] = [field(form, "name").value, field(form, "colour").value];
    remember("name", name);
    /** @type {Ticket} */
    const { id, token } = await call("games", { body: { ...fields.rules, name, colour } });
    keepSeat({ id, token });
    location.hash = link("game", { id });
  });

  const games = seats().filter(({ title }) => title);
  for (const { id, title = "" } of games.slice(0, GAMES_LISTED)) {
    find(root, ".games ul").append(html("li", {}, html("a", { href: link("game", { id }) }, title)));
  }
  reveal(root, { ".games": games.length, ".only-here": sharedLink(info, "").onlyHere });
}
