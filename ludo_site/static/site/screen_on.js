// Keeps the screen on while someone waits for a game, since a phone that locks makes them miss it.
// The root's data-screen says how that stands, and so shows a part of templates/_screen_on.html.

const state = document.documentElement.dataset;
let lock = null;
let minutes = 0;
let isWanted = false;
let timer;

/** Until so many minutes have passed with no tap or key. */
export function keepScreenOn(forMinutes) {
  minutes = forMinutes;
  if (isWanted) return;
  isWanted = true;
  request();
}

export function letScreenSleep() {
  isWanted = false;
  lock?.release();
  delete state.screen;
}

async function request(isGesture = false) {
  if (!isWanted || document.hidden) return;
  clearTimeout(timer);
  timer = setTimeout(() => lock?.release(), minutes * 60_000);
  if (lock) return;
  const granted = await navigator.wakeLock?.request("screen").catch(() => null);
  if (lock || !isWanted) return granted?.release();
  if (!granted) {
    // Safari refuses until the page has been tapped. Other browsers refuse to save a low battery.
    state.screen = navigator.wakeLock && !isGesture ? "tap" : "cannot";
    return;
  }
  lock = granted;
  state.screen = "on";
  lock.addEventListener("release", () => {
    lock = null;
    if (isWanted) state.screen = "tap";
  });
}

document.addEventListener("visibilitychange", () => request());
addEventListener("click", () => request(true), true);
// Not every key counts as a gesture, so a refusal after one proves nothing.
addEventListener("keydown", () => state.screen === "cannot" || request(), true);
