// Shows the offline page when a page cannot be fetched. Nothing about a player or a game is ever cached.

const OFFLINE = "{% url 'offline' %}";
const FILES = {{ files|safe }};
const CACHE = "{{ cache }}";

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([OFFLINE, ...FILES])).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const dropOld = (names) => Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(dropOld).then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  const cached = request.mode === "navigate" ? OFFLINE : FILES.includes(path) && path;
  if (request.method !== "GET" || !cached) return;
  event.respondWith(fetch(request).catch(() => caches.match(cached, { ignoreVary: true })));
});
