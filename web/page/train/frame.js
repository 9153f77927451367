// What the screens under Train share: their tabs, and the rules to train under.

/** @import { Rules, Visit } from "../types.js" */

import { find, template } from "../dom.js";
import { RulesFields } from "../rules-fields.js";
import { rulesIn } from "../rules.js";
import { recall, remember } from "../storage.js";

const KEY = "train.rules";

/**
 * @param {HTMLElement} root
 * @param {string} current the name of its tab
 */
export function showTabs(root, current) {
  root.prepend(template("train-tabs"));
  find(root, `.tabs [data-tab=${current}]`).ariaCurrent = "page";
}

/**
 * The rules of the link, or else the last that were chosen here, or else the server's.
 * @type {(visit: Visit) => Rules}
 */
export function rulesOf({ params, info }) {
  const linked = rulesIn(params);
  if (!linked.men) return recall(KEY, info.rules);
  const rules = { ...info.rules, flying: linked.board !== 6, ...linked };
  remember(KEY, rules);
  return rules;
}

/**
 * Fills the form's chooser of rules.
 * @param {HTMLFormElement} form
 * @param {Visit} visit
 */
export function rulesChooser(form, visit) {
  const fields = new RulesFields(form, visit.info);
  fields.rules = rulesOf(visit);
  return fields;
}

/** Opens a link, or opens it anew if it is the one in use.
 * @param {string} fragment */
export function follow(fragment) {
  if (location.hash === fragment) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = fragment;
}
