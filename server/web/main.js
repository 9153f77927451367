// Opens the screen that the URL names.

/** @import { Visit } from "./types.js" */

import { analyse } from "./analyse/screen.js";
import * as api from "./api.js";
import { find, html, template, toast } from "./dom.js";
import { friendGame } from "./friend/game.js";
import { invite } from "./friend/invite.js";
import { learn } from "./learn.js";
import { play } from "./play.js";
import { capital } from "./words.js";

/** Each screen's code, and the tab that it belongs to.
 * @type {Map<string, [(visit: Visit) => unknown, string]>} */
const SCREENS = new Map([
  ["play", [play, "play"]],
  ["analyse", [analyse, "analyse"]],
  ["friend", [invite, "friend"]],
  ["game", [friendGame, "friend"]],
  ["learn", [learn, "learn"]],
]);

addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof api.ApiError) toast(reason.message);
  if (reason instanceof api.ApiError || reason?.name === "AbortError") event.preventDefault();
});

const info = await api.info();
let leave = new AbortController();

function open() {
  const [, wanted = "", query] = /^#\/(\w+)\??(.*)/.exec(location.hash) ?? [];
  const name = SCREENS.has(wanted) ? wanted : "play";
  const [screen, tab] = SCREENS.get(name) ?? [play, name];
  leave.abort();
  leave = new AbortController();

  document.title = `${capital(tab)} · merels`;
  for (const anchor of document.querySelectorAll("nav a")) {
    anchor.ariaCurrent = anchor.getAttribute("href") === `#/${tab}` ? "page" : null;
  }
  const root = html("div", { class: `screen ${name}` }, template(name));
  find(document, "main").replaceChildren(root);
  scrollTo(0, 0);
  screen({ root, params: new URLSearchParams(query), info, signal: leave.signal });
}

addEventListener("hashchange", open);
open();
