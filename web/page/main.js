// Opens the screen that the URL names.

/** @import { Info, Visit } from "./types.js" */

import { analyse } from "./analyse/screen.js";
import * as api from "./api.js";
import { bind, find, focusOn, html, template, toast } from "./dom.js";
import { friendGame } from "./friend/game.js";
import { invite } from "./friend/invite.js";
import { t } from "./language.js";
import { learn } from "./learn.js";
import { play } from "./play/screen.js";
import { loadSettings } from "./settings.js";
import { openStorage } from "./storage.js";
import { exportAll } from "./storage/backup.js";
import { Task } from "./task.js";
import { book } from "./train/book.js";
import { classroom } from "./train/class.js";
import { games } from "./train/games.js";
import { train } from "./train/screen.js";

/** Each screen's code, and the tab that it belongs to. If it gives a promise, the screen is whole when that ends.
 * @type {Map<string, [(visit: Visit) => unknown, string]>} */
const SCREENS = new Map([
  ["play", [play, "play"]],
  ["analyse", [analyse, "analyse"]],
  ["friend", [invite, "friend"]],
  ["game", [friendGame, "friend"]],
  ["serverless", [() => {}, "friend"]],
  ["train", [train, "train"]],
  ["book", [book, "train"]],
  ["games", [games, "train"]],
  ["class", [classroom, "train"]],
  ["learn", [learn, "learn"]],
]);

/** Browsers limit how often the history may be written, so scrolling must rest this long first. */
const SCROLL_REST_MS = 150;

const main = find(document, "main");
let leave = new AbortController();

/**
 * Screens fill after the browser would restore their scrolling, so each entry of the history holds its own.
 * @param {number} top
 * @param {AbortSignal} signal
 */
function keepScrolling(top, signal) {
  if (top) scrollTo(0, top);
  let timer = 0;
  const note = () => {
    if (!signal.aborted) history.replaceState({ ...history.state, top: scrollY }, "");
  };
  const noteAtRest = () => {
    clearTimeout(timer);
    timer = setTimeout(note, SCROLL_REST_MS);
  };
  addEventListener("scroll", noteAtRest, { signal });
  /** @param {MouseEvent} event */
  const noteAtLink = ({ target }) => {
    if (target instanceof Element && target.closest("a")) note();
  };
  addEventListener("click", noteAtLink, { signal });
}

/** The name of the screen to show for a URL that names `wanted`.
 * @param {string} wanted */
function screenFor(wanted) {
  const [, tab] = SCREENS.get(wanted) ?? [];
  if (!tab) return "play";
  return tab === "friend" && !api.hasServer() ? "serverless" : wanted;
}

/** @param {Info} info */
async function open(info) {
  const [, wanted = "", query] = /^#\/(\w+)\??(.*)/.exec(location.hash) ?? [];
  const name = screenFor(wanted);
  const [screen, tab] = SCREENS.get(name) ?? [play, name];
  leave.abort();
  leave = new AbortController();
  const { signal } = leave;

  document.title = `${t(`nav-${tab}`)} · merels`;
  for (const anchor of document.querySelectorAll("header nav a")) {
    anchor.ariaCurrent = anchor.getAttribute("href") === `#/${tab}` ? "page" : null;
  }
  const root = html("div", { class: `screen ${name}` }, template(name));
  const hadFocus = main.contains(document.activeElement);
  main.replaceChildren(root);
  if (hadFocus) focusOn(find(root, "h1"));
  scrollTo(0, 0);
  await screen({ root, params: new URLSearchParams(query), info, signal });
  if (!signal.aborted) keepScrolling(history.state?.top ?? 0, signal);
}

addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof api.ApiError) toast(reason.message);
  if (reason instanceof api.ApiError || reason?.name === "AbortError") event.preventDefault();
});
history.scrollRestoration = "manual";
bind(document, { "export-all": () => exportAll(new AbortController().signal) });

async function start() {
  if (!(await loadSettings())) return;
  const storageOpened = openStorage();
  await new Task(find(main, ".task"), leave.signal).run(t("doing-page"), async (signal) => {
    const info = await api.info(signal);
    await storageOpened;
    addEventListener("hashchange", () => open(info));
    open(info);
  });
}

start();
