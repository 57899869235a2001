// The download as the browser keeps it. templates/offline/service_worker.js reads it too.

const CACHE = "offline";
const [RELEASE, LANGUAGE] = ["/offline/kept/release", "/offline/kept/language"];
// A game's page holds this lock, so that no new release takes its files away.
const IN_USE = "offline-game";
const LOOK_AGAIN = 1000;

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
    const forEver = async () => {
      const release = await installed();
      resolve(release);
      if (release) await new Promise(() => {});
    };
    navigator.locks.request(IN_USE, { mode: "shared" }, forEver).catch(reject);
  });
}

/** Once no game is open, put a release in the place of the last. False if that must be tried again. */
export async function install(release) {
  // Waiting in the lock's queue would keep further games from opening.
  while ((await navigator.locks.query()).held.some(({ name }) => name === IN_USE)) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN));
  }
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
