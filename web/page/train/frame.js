// What the screens under Train share: their tabs, the rules to train under, and Export and Import.

/** @import { Rules, Visit } from "../types.js" */

import * as api from "../api.js";
import { bind, find, say, template, toast } from "../dom.js";
import { t } from "../language.js";
import { RulesFields } from "../rules-fields.js";
import { rulesIn } from "../rules.js";
import { forget, recall, remember } from "../storage.js";
import { exportAll, importAll } from "../storage/backup.js";
import { Task } from "../task.js";

const KEY = "train.rules";

export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * @param {HTMLElement} root
 * @param {string} current the name of its tab
 */
export function showTabs(root, current) {
  root.prepend(template("train-tabs"));
  find(root, `.tabs [data-tab=${current}]`).ariaCurrent = "page";
}

/** The rules as the server reads them, or its refusal.
 * @type {(rules: Partial<Rules>, signal: AbortSignal) => Promise<Rules | api.ApiError>} */
async function judged(rules, signal) {
  try {
    return (await api.replay({ ...rules }, signal)).rules;
  } catch (error) {
    if (error instanceof api.ApiError && !error.mayPass) return error;
    throw error;
  }
}

/**
 * The rules of the link, or else the last that were chosen here, or else the server's. Only sound ones are kept.
 * @type {(visit: Visit, signal: AbortSignal) => Promise<Rules>}
 */
async function rulesOf({ params, info }, signal) {
  const linked = rulesIn(params);
  if (linked.men) {
    const rules = await judged({ ...info.rules, flying: linked.board !== 6, ...linked }, signal);
    if (!(rules instanceof api.ApiError)) {
      remember(KEY, rules);
      return rules;
    }
    toast(t("train-link-rules", { cause: rules.reason }));
  }
  const last = recall(KEY, undefined);
  if (!last) return info.rules;
  const rules = await judged(last, signal);
  if (!(rules instanceof api.ApiError)) return rules;
  forget(KEY);
  return info.rules;
}

/**
 * Settles the rules, puts them in the form's chooser, and starts the screen.
 * @param {Visit} visit
 * @param {(rules: Rules, chooser: RulesFields) => void} start
 */
export function withRules(visit, start) {
  const { root, info, signal } = visit;
  const chooser = new RulesFields(find(root, "form.wish", HTMLFormElement), info);
  return new Task(find(root, ".task.opening"), signal).run(t("doing-rules"), async (signal) => {
    const rules = await rulesOf(visit, signal);
    signal.throwIfAborted();
    chooser.rules = rules;
    start(rules, chooser);
  });
}

/**
 * Makes a card's Export and Import work.
 * @param {HTMLElement} card
 * @param {AbortSignal} signal
 * @param {() => unknown} imported
 */
export function backupTools(card, signal, imported) {
  card.append(template("backup"));
  const task = new Task(find(card, ".task.backup"), signal);
  const input = find(card, "[name=import]", HTMLInputElement);
  const report = find(card, ".imported");
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    say(report, "");
    task.run(t("doing-import"), async () => {
      say(report, await importAll(file));
      imported();
    });
  });
  bind(card, { export: () => task.once(t("doing-export"), exportAll), import: () => input.click() });
}

/** Opens a link, or opens it anew if it is the one in use.
 * @param {string} fragment */
export function follow(fragment) {
  if (location.hash === fragment) {
    history.replaceState(null, "");
    dispatchEvent(new HashChangeEvent("hashchange"));
  } else {
    location.hash = fragment;
  }
}
