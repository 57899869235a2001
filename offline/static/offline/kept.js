// The download as the browser keeps it. templates/offline/service_worker.js reads it too.

const CACHE = "offline";
const [RELEASE, LANGUAGE] = ["/offline/kept/release", "/offline/kept/language"];
// A game's page holds this lock, so that no new release takes its files away.
const IN_USE = "offline-game";

export const openCache = () => caches.open(CACHE);

export const isSupported = () => Boolean(navigator.serviceWorker && window.caches && navigator.locks && window.WebAssembly);

/** site.js reads this choice too. */
export const isWanted = () => localStorage.getItem("offline") === "wanted";

export function want() {
  localStorage.setItem("offline", "wanted");
}

export async function remove() {
  localStorage.setItem("offline", "unwanted");
  await caches.delete(CACHE);
}

/** The release that is ready to play, as offline/download/release.py lists it. */
export async function installed() {
  return (await caches.match(RELEASE, { cacheName: CACHE }))?.json();
}

/** Like `installed`, and it stays so for as long as this page is open. */
export function hold() {
  return new Promise((resolve, reject) => {
    const forEver = () => new Promise(() => resolve(installed()));
    navigator.locks.request(IN_USE, { mode: "shared" }, forEver).catch(reject);
  });
}

/** Put a release in the place of the last. False while a game is open, or if any of its files has gone. */
export function install(release) {
  return navigator.locks.request(IN_USE, { ifAvailable: true }, async (lock) => {
    if (!lock) return false;
    const cache = await openCache();
    const needed = release.files.map(({ url, compiled }) => compiled ?? url);
    const present = (await cache.keys()).map(({ url }) => new URL(url).pathname);
    if (!needed.every((path) => present.includes(path))) return false;
    await cache.put(RELEASE, new Response(JSON.stringify(release)));
    const unneeded = present.filter((path) => ![...needed, RELEASE, LANGUAGE].includes(path));
    await Promise.all(unneeded.map((path) => cache.delete(path)));
    return true;
  });
}

/** The service worker cannot read the language's cookie. */
export async function keepLanguage(language) {
  await (await openCache()).put(LANGUAGE, new Response(JSON.stringify(language)));
}
