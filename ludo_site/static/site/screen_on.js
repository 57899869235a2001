// Keeps the screen on while someone waits for a game, since a phone that locks makes them miss it.
// The root's data-screen says how that stands, and so shows a part of templates/_screen_on.html.

let lock = null;
let minutes = 0;
// Aborted when the screen may sleep again.
let wanted = null;
let isRefused = false;
let timer;

const say = (state) => (document.documentElement.dataset.screen = state);

/** Until so many minutes have passed with no tap or key. */
export function keepScreenOn(forMinutes) {
  minutes = forMinutes;
  if (wanted) return;
  wanted = new AbortController();
  const options = { capture: true, signal: wanted.signal };
  document.addEventListener("visibilitychange", () => request(), options);
  addEventListener("click", () => request(true), options);
  // Not every key counts as a gesture, so a refusal after one proves nothing.
  addEventListener("keydown", () => isRefused || request(), options);
  request();
}

export function letScreenSleep() {
  wanted?.abort();
  wanted = null;
  lock?.release();
  delete document.documentElement.dataset.screen;
}

async function request(isGesture = false) {
  if (document.hidden) return;
  clearTimeout(timer);
  timer = setTimeout(() => lock?.release(), minutes * 60_000);
  if (lock) return;
  const granted = await navigator.wakeLock?.request("screen").catch(() => null);
  if (lock || !wanted) return granted?.release();
  // Safari refuses until the page has been tapped. Other browsers refuse to save a low battery.
  isRefused = !granted && (isGesture || !navigator.wakeLock);
  if (!granted) return say(isRefused ? "cannot" : "tap");
  lock = granted;
  say("on");
  lock.addEventListener("release", () => {
    lock = null;
    if (wanted) say("tap");
  });
}
