// Has the service worker keep the page, and offers a new release of it when one is ready.

/** @import { Host } from "./host.js" */
/** @import { Tables } from "./tables.js" */

import { bind, find, say, show } from "../dom.js";
import { catalogue, t } from "../language.js";
import { isWorkSaved } from "../storage.js";

/** Sends the service worker a message, and gives its reply.
 * @type {(worker: ServiceWorker, message: string) => Promise<unknown>} */
function tell(worker, message) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/** Waits until a worker that is being installed has been, or has failed.
 * @type {(worker: ServiceWorker | null) => Promise<unknown>} */
const installed = async (worker) => worker && new Promise((resolve) => worker.addEventListener("statechange", resolve));

/**
 * @param {Tables} tables
 * @param {Host} host
 * @returns {() => Promise<boolean>} makes sure that all of the page is kept, and says whether it is
 */
export function watchReleases(tables, host) {
  const notice = find(document, "#release");
  // Plain HTTP and some private windows have no service workers.
  async function register() {
    const registration = await navigator.serviceWorker.register("sw.js");
    registration.installing?.postMessage({ language: catalogue.tag });
    return registration;
  }

  async function word() {
    say(find(notice, "p"), (await isWorkSaved()) ? t("site-new-version") : t("site-new-version-unsaved"));
  }

  async function offer() {
    await word();
    show(notice, true);
  }

  // Storage may fail, or recover, while the offer stands. The page's own notice of that shows when.
  new MutationObserver(word).observe(find(document, "#storage .writing"), { attributeFilter: ["hidden"] });

  /** @param {ServiceWorkerRegistration} registration */
  function watch(registration) {
    const offerOnceInstalled = async () => {
      await installed(registration.installing);
      if (registration.waiting && registration.active) await offer();
    };
    registration.addEventListener("updatefound", offerOnceInstalled);
    offerOnceInstalled();
    let isAsked = false;
    const reload = () => {
      isAsked = true;
      if (registration.waiting) registration.waiting.postMessage("take over");
      else location.reload();
    };
    bind(notice, { reload, later: () => show(notice, false) });

    // Every tab reloads, as the files of its release are gone. One with unsaved work waits to be told.
    let before = navigator.serviceWorker.controller;
    navigator.serviceWorker.addEventListener("controllerchange", async () => {
      const isUpdate = Boolean(before);
      before = navigator.serviceWorker.controller;
      if (!isUpdate) return;
      if (isAsked || (await isWorkSaved())) location.reload();
      else await offer();
    });
    // A table that is not as listed may be of a new release, and an installed app may not be reloaded for weeks.
    const look = () => document.hidden || registration.update().catch(() => {});
    host.addEventListener("refused", look);
    document.addEventListener("visibilitychange", look);
  }

  // Not before the page has its own files, which the service worker then finds in the browser's cache.
  tables.addEventListener("open", () => register().then(watch, () => {}), { once: true });

  return async () => {
    const registration = await register().catch(() => undefined);
    if (!registration) return false;
    await installed(registration.installing);
    const worker = registration.waiting ?? registration.active;
    return Boolean(worker && (await tell(worker, "keep")));
  };
}
