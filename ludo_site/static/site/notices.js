// The notices that any page can show. Their texts are in templates/_notices.html.

const TOAST_SECONDS = 4;

const timers = new WeakMap();
// What the title says first, by where it came from.
const titleNews = new Map();
let usualTitle;

/** Put a text in an element, and take it out again unless another has come by then. */
export function showFor(seconds, element, text) {
  element.textContent = text;
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(() => (element.textContent = ""), seconds * 1000));
}

export function toast(text) {
  const element = document.getElementById("toast");
  showFor(TOAST_SECONDS, element, text ?? element.dataset.failed);
}

/** Say why the server refused a request, or else only that the request failed. */
export function toastFailure(status, body) {
  try {
    toast(status < 500 ? JSON.parse(body).detail : undefined);
  } catch {
    toast();
  }
}

/** `trouble` is "offline", "busy", or null to hide the banner. */
export function showBanner(trouble) {
  const banner = document.getElementById("offline");
  const text = trouble ? banner.dataset[trouble] : "";
  // A screen reader would repeat the same text.
  if (banner.textContent !== text) banner.textContent = text;
  banner.hidden = !trouble;
}

/** For a tab that may be out of sight. With no text, what this source last said is taken back. */
export function showInTitle(source, text) {
  usualTitle ??= document.title;
  titleNews.set(source, text);
  const news = [...titleNews.values()].find(Boolean);
  document.title = news ? `● ${news} · ${usualTitle}` : usualTitle;
}
