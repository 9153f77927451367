// The dialog that keeps everything for offline, and installs the site as an app.

/** @import { Tables } from "./tables.js" */

import { ApiError } from "../api.js";
import { bind, enable, find, reveal, say } from "../dom.js";
import { Task } from "../task.js";
import { megabytes } from "./progress.js";
import { sizeOf } from "./tables.js";

const AT_ONCE = 4;
const NOT_LASTING =
  "This browser may still delete it when space is short, and Safari does after seven days without a visit.";
const TROUBLES = {
  full: "this browser's storage is full. Free some room on this device, and try again",
  refused: "this browser lets the site keep nothing. A private window, or a site without HTTPS, may be the cause",
};

/**
 * Fetches and checks every file, and keeps it. It goes on past one that the host lacks.
 * @type {(tables: Tables, signal: AbortSignal) => Promise<void>}
 */
async function keepTables(tables, signal) {
  const { keeper, atHand } = tables;
  const left = [...tables.files];
  let failure = "";
  const work = async () => {
    while (!signal.aborted) {
      const file = left.shift();
      if (!file) return;
      if (keeper.has(file)) await tables.get(file).then(() => tables.removeDamaged([file]));
      const held = atHand.get(file.path);
      if (held && !(await keeper.get(file))) await keeper.put(file, held);
      const error = await tables.get(file);
      if (keeper.has(file)) continue;
      failure = error?.unreachable ? "the connection broke off. What has come is kept" : (error?.message ?? "");
      failure ||= TROUBLES[keeper.trouble ?? "refused"];
      if (!error || error.unreachable) left.length = 0;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  if (failure) throw new ApiError(0, failure);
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
    const kept = sizeOf(tables.files.filter((file) => tables.keeper.has(file)));
    const all = sizeOf(tables.files);
    const isWhole = all > 0 && kept === all;
    const isWorking = task.state === "working";
    const share = `${megabytes(kept)} of ${megabytes(all)} MB of tables are on this device.`;
    say(find(dialog, ".kept"), isWhole ? `All ${megabytes(all)} MB of tables are on this device.` : share);
    Object.assign(find(dialog, "progress"), { max: all || 1, value: kept });
    reveal(dialog, { "[data-do=keep]": !isWorking, "[data-do=stop]": isWorking, "[data-do=install]": offer });
    reveal(dialog, { ".by-menu": !offer && !matchMedia("(display-mode: standalone)").matches });
    enable(dialog, { keep: all > 0, remove: kept > 0 && !isWorking });
  }

  /** @param {AbortSignal} signal */
  async function keep(signal) {
    say(find(dialog, ".done"), "");
    // Unless storage is persistent, the browser may clear it when its disk runs low.
    navigator.storage?.persist?.().catch(() => {});
    await keepTables(tables, signal);
    if (signal.aborted) return;
    if (!(await keepPage())) throw new ApiError(0, "the tables are kept, but the page itself could not be");
    const isLasting = await navigator.storage?.persisted?.().catch(() => false);
    const done = "Everything is kept. The site now works without a connection.";
    say(find(dialog, ".done"), isLasting ? done : `${done} ${NOT_LASTING}`);
  }

  bind(dialog, {
    keep: () => task.once("Keeping everything", keep),
    stop: () => task.cancel(),
    remove: () => tables.remove(tables.files).then(() => say(find(dialog, ".done"), "The tables are removed.")),
    install: () => offer?.prompt?.(),
    close: () => dialog.close(),
  });
  bind(find(document, "body > header"), {
    offline: () => {
      dialog.showModal();
      show();
    },
  });
  tables.addEventListener("change", show);
  addEventListener("beforeinstallprompt", (event) => {
    offer = /** @type {object} */ (event);
    show();
  });
  addEventListener("appinstalled", () => {
    offer = undefined;
    show();
  });
}
