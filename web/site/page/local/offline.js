// The dialog that keeps everything for offline, and installs the site as an app.

/** @import { Tables } from "./tables.js" */

import { ApiError } from "../api.js";
import { bind, enable, find, reveal, say, toast } from "../dom.js";
import { t } from "../language.js";
import { Task } from "../task.js";
import { sizeOf } from "./offline-set.js";
import { megabytes } from "./progress.js";

const AT_ONCE = 4;

/**
 * Fetches and checks every file for offline, and keeps it. It goes on past one that the host lacks. Those of earlier
 * releases go only when all have come.
 * @type {(tables: Tables, signal: AbortSignal) => Promise<void>}
 */
async function keepTables(tables, signal) {
  const left = [...tables.offline];
  let cause = "";
  const work = async () => {
    while (!signal.aborted) {
      const file = left.shift();
      if (!file) return;
      if (await tables.isKeptSound(file)) continue;
      if (tables.keeper.has(file)) await tables.remove([file.path]);
      const failure = await tables.fetch(file, () => {});
      if (tables.keeper.has(file)) continue;
      const isCut = failure?.kind === "unreachable";
      cause = isCut ? t("offline-broke-off") : (failure?.message ?? "");
      cause ||= t("offline-trouble", { trouble: tables.keeper.trouble ?? "refused" });
      if (!failure || isCut) left.length = 0;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  if (cause) throw new ApiError(0, cause);
  if (!signal.aborted) await tables.remove(tables.outdated);
}

/** What is on this device, in words.
 * @type {(tables: Tables, kept: number, all: number) => string} */
function shareOf({ blocks, outdated }, kept, all) {
  if (all > 0 && kept === all) return t("offline-all", { all: megabytes(all) });
  const sentences = [t("offline-some", { any: kept > 0, kept: megabytes(kept), all: megabytes(all) })];
  if (blocks.bytes >= 50_000) sentences.push(t("offline-pieces", { size: megabytes(blocks.bytes) }));
  if (outdated.length) sentences.push(t("offline-earlier"));
  return sentences.join(" ");
}

/**
 * @param {Tables} tables
 * @param {() => Promise<boolean>} keepPage
 */
export function offlineDialog(tables, keepPage) {
  const dialog = find(document, "#offline", HTMLDialogElement);
  /** The browser's offer to install the site.
   * @type {{ prompt?: () => void } | undefined} */
  let offer;
  const task = new Task(find(dialog, ".task"), new AbortController().signal, show);

  function show() {
    if (!dialog.open) return;
    const kept = sizeOf(tables.offline.filter((file) => tables.keeper.has(file)));
    const all = sizeOf(tables.offline);
    const isWorking = task.state === "working";
    say(find(dialog, ".kept"), shareOf(tables, kept, all));
    say(find(dialog, "[data-do=keep] span"), kept < all ? ` (${megabytes(all - kept)} MB)` : "");
    Object.assign(find(dialog, "progress"), { max: all || 1, value: kept });
    reveal(dialog, { "[data-do=keep]": !isWorking, "[data-do=stop]": isWorking, "[data-do=install]": offer });
    // Only Safari on an iPhone or iPad has `standalone`.
    const { standalone } = /** @type {{ standalone?: boolean }} */ (navigator);
    const isInstalled = standalone || matchMedia("(display-mode: standalone)").matches;
    const isApple = standalone === false && navigator.maxTouchPoints > 0;
    reveal(dialog, { ".install-first": isApple, ".by-menu": !offer && !isInstalled && !isApple });
    const hasAny = tables.keeper.paths.length > 0 || tables.blocks.bytes > 0;
    enable(dialog, { keep: all > 0, remove: hasAny && !isWorking });
  }

  /** @param {AbortSignal} signal */
  async function keep(signal) {
    say(find(dialog, ".done"), "");
    // Unless storage is persistent, the browser may clear it when its disk runs low.
    navigator.storage?.persist?.().catch(() => {});
    await keepTables(tables, signal);
    if (signal.aborted) return;
    if (!(await keepPage())) throw new ApiError(0, t("offline-no-page"));
    const isLasting = await navigator.storage?.persisted?.().catch(() => false);
    const done = t("offline-done");
    say(find(dialog, ".done"), isLasting ? done : `${done} ${t("offline-not-lasting")}`);
  }

  bind(dialog, {
    keep: () => task.once(t("doing-keep"), keep),
    stop: () => task.cancel(),
    remove: () => tables.removeAll().then(() => say(find(dialog, ".done"), t("offline-removed"))),
    install: () => offer?.prompt?.(),
    close: () => dialog.close(),
  });
  bind(find(document, "body > header"), {
    offline: () => {
      dialog.showModal();
      show();
      tables.look();
    },
  });
  tables.addEventListener("change", show);
  tables.addEventListener("open", () => {
    // A few files may be left from a host without ranges. Whoever has most of them has kept everything.
    const hadAll = 2 * tables.keeper.paths.length > tables.offline.length;
    if (hadAll && tables.offline.some((file) => !tables.keeper.has(file)) && tables.outdated.length)
      toast(t("offline-outdated"));
  });
  addEventListener("beforeinstallprompt", (event) => {
    offer = /** @type {object} */ (event);
    show();
  });
  addEventListener("appinstalled", () => {
    offer = undefined;
    show();
  });
}
