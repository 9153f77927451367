// Has the service worker keep the page, and offers a new release of it when one is ready.

/** @import { Tables } from "./tables.js" */

import { bind, find } from "../dom.js";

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
 * @returns {() => Promise<boolean>} makes sure that all of the page is kept, and says whether it is
 */
export function watchReleases(tables) {
  const notice = find(document, "#release");
  // Plain HTTP and some private windows have no service workers.
  const register = async () => navigator.serviceWorker.register("sw.js");

  /** @param {ServiceWorkerRegistration} registration */
  function watch(registration) {
    const offer = () => (notice.hidden = !(registration.waiting && registration.active));
    const offerOnceInstalled = () => installed(registration.installing).then(offer);
    registration.addEventListener("updatefound", offerOnceInstalled);
    offerOnceInstalled();
    bind(notice, { reload: () => registration.waiting?.postMessage("take over"), later: () => (notice.hidden = true) });

    // Every tab reloads, as the files of its release are gone. Its games are saved.
    let before = navigator.serviceWorker.controller;
    navigator.serviceWorker.addEventListener("controllerchange", () => {
      if (before) location.reload();
      before = navigator.serviceWorker.controller;
    });
    // A table that is not as listed may be of a new release, and an installed app may not be reloaded for weeks.
    const look = () => document.hidden || registration.update().catch(() => {});
    tables.addEventListener("refused", look);
    document.addEventListener("visibilitychange", look);
  }

  // Not before the page has its own files, which the service worker then finds in the browser's cache.
  tables.addEventListener("change", () => register().then(watch, () => {}), { once: true });

  return async () => {
    const registration = await register().catch(() => undefined);
    if (!registration) return false;
    await installed(registration.installing);
    const worker = registration.waiting ?? registration.active;
    return Boolean(worker && (await tell(worker, "keep")));
  };
}
