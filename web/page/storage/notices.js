// What the page says about its storage, on every screen.

import { find, show, toast } from "../dom.js";
import { t } from "../language.js";

/**
 * @param {"reading" | "writing"} what
 * @param {boolean} hasFailed
 */
export function showFailure(what, hasFailed) {
  show(find(document, `#storage .${what}`), hasFailed);
}

export function showDamage() {
  toast(t("storage-damaged"));
}

let hasAsked = false;

/** Asks the browser to keep the storage for good, and says so while it has not promised that. */
export async function showRisk() {
  if (hasAsked) return;
  hasAsked = true;
  const notice = find(document, "#risk");
  // Plain HTTP has no `navigator.storage`.
  if (await navigator.storage?.persisted().catch(() => false)) return;
  // Firefox asks the user, who may never answer.
  show(notice, true);
  show(notice, !(await navigator.storage?.persist().catch(() => false)));
}
