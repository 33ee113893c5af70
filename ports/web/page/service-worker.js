// Keeps one release's files, so that the game starts with no network. A new release changes this
// file, which makes the browser fetch the rest. It takes over only once it has them all, and
// each has its hash: a host may still serve some of the last release.

/**
 * @typedef {object} WorkerEvent
 * @property {Request} request
 * @property {(work: Promise<void>) => void} waitUntil
 * @property {(answer: Promise<Response>) => void} respondWith
 */
/**
 * @typedef {object} Scope The globals that this uses. TypeScript's own clash with a page's.
 * @property {ServiceWorkerRegistration} registration
 * @property {{ claim(): Promise<void> }} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(type: string, listener: (event: WorkerEvent) => void) => void} addEventListener
 */

const RELEASE = "{{release}}";
/** Each one's SHA-256, in hex, by its name. @type {Record<string, string>} */
const FILES = JSON.parse(`{{files}}`);

const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Games in other folders of this site have caches too. */
const CACHE = `${scope} ${RELEASE}`;

/** @param {string} file */
async function fetchChecked(file) {
  const response = await fetch(file, { cache: "no-cache" });
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  const hash = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0"));
  if (hash.join("") !== FILES[file]) throw new Error(`${file} is not that of this release`);
  return response;
}

async function fetchRelease() {
  const files = Object.keys(FILES);
  const responses = await Promise.all(files.map(fetchChecked));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map((file, index) => cache.put(file, responses[index])));
}

async function dropOtherReleases() {
  const isOther = (/** @type {string} */ name) => name.startsWith(`${scope} `) && name !== CACHE;
  await Promise.all((await caches.keys()).filter(isOther).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} file @param {Request} request */
async function answer(file, request) {
  const kept = await caches.match(file, { cacheName: CACHE });
  // A copy, since some hosts redirect `index.html`, and a page cannot come from a redirected
  // answer.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(fetchRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
// From a page that has loaded all of its own release.
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const file = event.request.url.split(/[?#]/)[0].replace(scope, "") || "index.html";
  if (Object.hasOwn(FILES, file)) event.respondWith(answer(file, event.request));
});
