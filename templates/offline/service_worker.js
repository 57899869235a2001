// Stands in for a site that cannot be reached: with the download's pages, or else with a notice.
// It keeps no answer of the site's, and so nothing about a player or a game.

{# First, since no listener hears a request after one that has answered it. #}{% include "account/_service_worker.js" %}

const NOTICE = "{% url 'offline_notice' %}";
const NOTICE_FILES = {{ files|safe }};
const NOTICE_CACHE = "{{ cache }}";
// static/offline/kept.js fills this one.
const DOWNLOAD = "offline";
const PAGES = [
  [/^\/(offline\/)?$/, "home"],
  [/^\/(offline\/)?play\/$/, "play"],
  [/^\/(offline\/)?local\/$/, "local"],
  [/^\/offline\/games\/\w+\/$/, "game"],
  [/^\/rules\/$/, "rules"],
  [/^/, "notice"],
];
// A weak signal often gives no answer and no error.
const PATIENCE = 3000;

const kept = (address, cacheName) => caches.match(address, { cacheName, ignoreVary: true }).catch(() => {});

async function downloadedPage(name) {
  const [release, language] = await Promise.all(["release", "language"].map(async (key) => (await kept(`/offline/kept/${key}`, DOWNLOAD))?.json()));
  return release && kept((release.pages[language] ?? release.pages.en)[name], DOWNLOAD);
}

/** The site's own errors are pages. A proxy in front of a site that is not running gives these. */
const isFromProxy = ({ status, headers }) => [502, 503, 504].includes(status) && !headers.has("Content-Security-Policy");

async function pageFor(request) {
  const { pathname, search } = new URL(request.url);
  const [, name] = PAGES.find(([pattern]) => pattern.test(pathname));
  const isOnlyOnDevice = pathname.startsWith("/offline/") && !["home", "notice"].includes(name);
  const finding = downloadedPage(name);
  if (isOnlyOnDevice && (await finding)) return finding;
  const asking = fetch(request).catch(() => null);
  const givingUp = name === "home" && !search && (await finding) ? [new Promise((resolve) => setTimeout(resolve, PATIENCE))] : [];
  const answer = await Promise.race([asking, ...givingUp]);
  if (answer && !isFromProxy(answer)) return answer;
  return (await finding) ?? (await kept(NOTICE, NOTICE_CACHE)) ?? answer ?? Response.error();
}

addEventListener("install", (event) => {
  const keepNotice = (cache) => cache.addAll([NOTICE, ...NOTICE_FILES]);
  event.waitUntil(caches.open(NOTICE_CACHE).then(keepNotice).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const isOld = (name) => ![NOTICE_CACHE, DOWNLOAD].includes(name);
  const dropOld = (names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(dropOld).then(() => clients.claim()));
});

// From a page that a forced reload has taken past this worker.
addEventListener("message", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") return event.respondWith(pageFor(request));
  // These addresses change with their content.
  const isFile = /^\/(static|offline\/files)\//.test(new URL(request.url).pathname);
  if (isFile) event.respondWith(kept(request.url).then((file) => file ?? fetch(request)));
});
