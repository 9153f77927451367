// Keeps the page for offline, one whole release at a time. The page keeps the tables itself.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** The build fills this in, so any change to the page is a change to this script, which browsers look for.
 * @type {{ name: string, hashes: Record<string, string> }} */
const RELEASE = { name: "", hashes: {} };

/** Several sites may share an origin, and with it the storage. */
const FAMILY = `merels page ${new URL(worker.registration.scope).pathname} `;
const NAME = FAMILY + RELEASE.name;
/** Not every host answers for a folder. */
const PAGE = "index.html";
/** A download that stalled would hold up every later release. */
const PATIENCE_MS = 120_000;
/** For the page to say which language it speaks. */
const WAIT_MS = 5000;
const PATHS = [PAGE, ...Object.keys(RELEASE.hashes)];

/** The page as this release has it. Hosts add things to HTML, so it has no hash, but its end names the release.
 * @type {() => Promise<Response>} */
async function downloadPage() {
  const response = await fetch(PAGE, { cache: "reload", signal: AbortSignal.timeout(PATIENCE_MS) });
  const page = await response.blob();
  if (!(await page.text()).includes(RELEASE.name)) throw new Error("the host sent another page");
  // Some hosts redirect to the folder, and a browser will not show a reply that was redirected.
  return new Response(page, { headers: response.headers });
}

/** A file as this release has it. The browser's own cache may hold an earlier one.
 * @type {(path: string) => Promise<Response>} */
async function download(path) {
  if (path === PAGE) return downloadPage();
  const init = { integrity: `sha256-${RELEASE.hashes[path]}`, signal: AbortSignal.timeout(PATIENCE_MS) };
  return fetch(path, init).catch(() => fetch(path, { ...init, cache: "reload" }));
}

/** Fetches what is not kept, or fails. */
async function keep(paths = PATHS) {
  const cache = await caches.open(NAME);
  /** @param {string} path */
  const keepOne = async (path) => {
    if (await cache.match(path)) return;
    const response = await download(path);
    if (!response.ok) throw new Error(`the host answered ${response.status} for ${path}`);
    await cache.put(path, response);
  };
  await Promise.all(paths.filter((path) => path !== PAGE).map(keepOne));
  // Last, when the others have shown that the host has this release.
  await keepOne(PAGE);
}

/** That of the page which has asked for this worker, if it says so in time.
 * @type {Promise<string | undefined>} */
const language = new Promise((resolve) => {
  worker.addEventListener("message", ({ data }) => data.language && resolve(data.language));
  setTimeout(resolve, WAIT_MS);
});

/** A first visit fetches no language but its own. The others follow with the next. */
async function keepAtFirst() {
  const tag = !worker.registration.active && (await language);
  if (!tag) return keep();
  return keep(PATHS.filter((path) => !path.startsWith("languages/") || path.startsWith(`languages/${tag}.`)));
}

const tryToKeep = () =>
  keep().then(
    () => true,
    () => false,
  );

async function dropEarlierReleases() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== NAME);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Lets the many requests for tables pass this worker by, in the browsers that can.
 * @param {ExtendableEvent & { addRoutes?: (route: object) => Promise<void> }} event */
async function passTablesBy(event) {
  const pathname = `${new URL(worker.registration.scope).pathname}tables/*`;
  await event.addRoutes?.({ condition: { urlPattern: { pathname, search: "*" } }, source: "network" });
}

worker.addEventListener("install", (event) =>
  event.waitUntil(Promise.all([passTablesBy(event).catch(() => {}), keepAtFirst()])),
);
worker.addEventListener("activate", (event) => event.waitUntil(dropEarlierReleases()));

worker.addEventListener("message", (event) => {
  if (event.data === "take over") worker.skipWaiting();
  if (event.data === "keep") event.waitUntil(tryToKeep().then((isKept) => event.ports[0].postMessage(isKept)));
});

worker.addEventListener("fetch", (event) => {
  const name = event.request.url.split(/[?#]/)[0].replace(worker.registration.scope, "");
  const path = name || PAGE;
  if (!PATHS.includes(path)) return;
  // What the browser has cleared is kept again.
  if (path === PAGE) event.waitUntil(tryToKeep());
  const kept = caches.match(path, { cacheName: NAME }).catch(() => undefined);
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
