// Watches the page's own files arrive. The build writes it into the HTML, so it runs even if all of those fail.

{
  /** A script that has failed stays failed until the page is loaded again. That is tried so often without asking. */
  const MOST_RELOADS = 2;
  const RELOAD_MS = 700;
  /** Loading has stalled if no file has come for this long. */
  const STALL_MS = 12_000;
  const over = new AbortController();
  let stall = 0;

  /** @param {number} reloads */
  const noteReloads = (reloads) => history.replaceState({ ...history.state, reloads }, "");

  const end = () => {
    over.abort();
    arrivals.disconnect();
    clearTimeout(stall);
  };

  const showNotice = () => {
    document.querySelector("#unloaded")?.removeAttribute("hidden");
    document.querySelector("#unloaded button")?.addEventListener("click", () => location.reload(), { once: true });
  };

  const fail = () => {
    end();
    const reloads = history.state?.reloads ?? 0;
    noteReloads(reloads < MOST_RELOADS ? reloads + 1 : 0);
    if (reloads < MOST_RELOADS) setTimeout(() => location.reload(), RELOAD_MS);
    else if (document.readyState === "loading")
      document.addEventListener("readystatechange", showNotice, { once: true });
    else showNotice();
  };

  const awaitNext = () => {
    clearTimeout(stall);
    stall = setTimeout(fail, STALL_MS);
  };

  /** The address of the script or style sheet that has failed, if `event` is about one.
   * @param {Event} event */
  const failedFile = (event) => {
    const { target } = event;
    if (target instanceof HTMLScriptElement) return target.src;
    if (target instanceof HTMLLinkElement && target.rel === "stylesheet") return target.href;
    return event instanceof ErrorEvent ? event.filename : "";
  };

  /** What a host or an extension has added from elsewhere is no concern of the page's.
   * @param {Event} event */
  const noteError = (event) => {
    if (failedFile(event).startsWith(location.origin)) fail();
  };

  const succeed = () => {
    end();
    if (history.state?.reloads) noteReloads(0);
  };

  const arrivals = new PerformanceObserver(awaitNext);
  arrivals.observe({ type: "resource" });
  awaitNext();
  addEventListener("error", noteError, { capture: true, signal: over.signal });
  addEventListener("DOMContentLoaded", succeed, { signal: over.signal });
}
