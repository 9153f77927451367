// For a coach: a sheet of puzzles with its link for homework, and the puzzles of a file.

/** @import { Rules, Sheet, Visit } from "../types.js" */

import * as api from "../api.js";
import { bind, copyLink, field, find, onSubmit, reveal, say } from "../dom.js";
import { t } from "../language.js";
import { link, sharedLink } from "../links.js";
import { showMessage } from "../panel.js";
import { Task } from "../task.js";
import { sentence } from "../words.js";
import { follow, newSeed, showTabs, withRules } from "./frame.js";
import { lastSitting, setLink } from "./set.js";
import { themeOptions } from "./themes.js";

const WISHES = ["theme", "difficulty", "count"];
/** That are named one by one. */
const MOST_REFUSALS = 5;

/**
 * The command line prints the same sheet, so its HTML and style come from the coach. They hold no text of a user's.
 * @type {(visit: Visit, sheet: Sheet, count: number) => void}
 */
function showSheet({ root, info, signal }, { codes, html, css }, count) {
  const style = new CSSStyleSheet();
  style.replaceSync(css);
  document.adoptedStyleSheets = [style];
  signal.addEventListener("abort", () => (document.adoptedStyleSheets = []));
  const { url, onlyHere } = sharedLink(info, setLink(codes));
  find(root, ".sheet").replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.children);
  for (const anchor of root.querySelectorAll(".sheet a")) anchor.setAttribute("href", url);
  find(root, ".try", HTMLAnchorElement).href = setLink(codes);
  find(root, "[name=link]", HTMLInputElement).value = url;
  say(find(root, ".fewer"), codes.length < count ? t("class-fewer", { count: codes.length }) : "");
  reveal(root, { ".made": true, ".only-here": onlyHere && api.hasServer() });
  bind(root, { print: () => print(), copy: () => copyLink(url) });
  find(root, ".made").scrollIntoView({ block: "nearest" });
}

/** The address has the seed, so a reload shows the same sheet.
 * @type {(visit: Visit, rules: Rules) => Promise<void>} */
function makeSheet(visit, rules) {
  const { root, params, signal } = visit;
  const count = Number(params.get("count")) || undefined;
  const difficulty = Number(params.get("difficulty")) || undefined;
  const wish = { ...rules, theme: params.get("theme"), difficulty, count, seed: Number(params.get("seed")) };
  return new Task(find(root, ".task.choosing"), signal).run(t("doing-sheet"), async (signal) => {
    showSheet(visit, await api.sheet(wish, signal), count ?? 0);
  });
}

/** @param {Visit} visit */
function offerFiles({ root, signal }) {
  const card = find(root, ".pack");
  const input = find(card, "[name=file]", HTMLInputElement);
  const start = find(card, ".start", HTMLAnchorElement);
  const task = new Task(find(card, ".task"), signal);

  /** @type {(codes: string[], label: string) => void} */
  function offer(codes, label) {
    start.href = setLink(codes);
    say(start, label);
    reveal(card, { ".start": codes.length });
  }

  /** @type {(file: Blob, signal: AbortSignal) => Promise<void>} */
  async function read(file, signal) {
    offer([], "");
    showMessage(find(card, ".refusals"), null);
    const { codes, refusals } = await api.readPack(file, signal);
    const more = refusals.length > MOST_REFUSALS ? [t("class-all-left-out", { count: refusals.length })] : [];
    showMessage(find(card, ".refusals"), [...refusals.slice(0, MOST_REFUSALS).map(sentence), ...more].join("\n"));
    offer(codes, t("class-train", { count: codes.length }));
  }

  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) task.run(t("doing-pack"), (signal) => read(file, signal));
  });
  const last = lastSitting();
  if (last) offer(last.codes, t("class-resume", { number: last.place + 1, count: last.codes.length }));
}

/** @param {Visit} visit */
export function classroom(visit) {
  const { root, params } = visit;
  const form = find(root, "form.wish", HTMLFormElement);
  showTabs(root, "class");
  offerFiles(visit);
  field(form, "theme").append(...themeOptions());
  for (const name of WISHES) field(form, name).value = params.get(name) ?? field(form, name).value;
  return withRules(visit, (rules, chooser) => {
    onSubmit(form, () => {
      const wishes = Object.fromEntries(WISHES.map((name) => [name, field(form, name).value]));
      follow(link("class", { ...wishes, seed: newSeed(), ...chooser.rules }));
    });
    if (params.has("seed")) makeSheet(visit, rules);
  });
}
