// The notices that any page can show. Their texts are in templates/_notices.html.

const TOAST_SECONDS = 4;

const toastElement = document.getElementById("toast");
const banner = document.getElementById("offline");
let timer;

export function toast(text = toastElement.dataset.failed) {
  toastElement.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => (toastElement.textContent = ""), TOAST_SECONDS * 1000);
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
  const text = trouble ? banner.dataset[trouble] : "";
  // A screen reader would repeat the same text.
  if (banner.textContent !== text) banner.textContent = text;
  banner.hidden = !trouble;
}
