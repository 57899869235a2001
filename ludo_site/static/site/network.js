// Requests from scripts, and how long a page waits before it polls again after one has failed.

import { showBanner } from "./notices.js";

const TIMEOUT = 10_000;
const LONGEST_WAIT_SECONDS = { offline: 2, busy: 8 };

let failures = 0;
let waitUntil = 0;
let send = (url, options) => fetch(url, options);

/** Have something else than `fetch` answer this page's requests. */
export const sendBy = (other) => (send = other);

export const isFailing = () => failures > 0;
export const isBackingOff = () => Date.now() < waitUntil;
export const stopBackingOff = () => (waitUntil = 0);

/** Milliseconds to wait after `count` failures in a row. The random part keeps pages from all returning at once. */
export function backoff(count, longestSeconds, shortestSeconds = 0) {
  const seconds = Math.max(shortestSeconds, Math.min(2 ** (count - 1), longestSeconds));
  return seconds * 1000 * (1 + Math.random() / 2);
}

/** Note how a request ended. Its status is 0 if no answer came. */
export function record(status, retryAfter) {
  const isBusy = status === 503 || status === 429;
  const trouble = isBusy ? "busy" : status === 0 || status >= 500 ? "offline" : null;
  failures = trouble ? failures + 1 : 0;
  waitUntil = trouble ? Date.now() + backoff(failures, LONGEST_WAIT_SECONDS[trouble], Number(retryAfter) || 0) : 0;
  showBanner(trouble);
}

/** A form's fields, with `values` added or changed. */
export function fields(form, values = {}) {
  return new URLSearchParams({ ...Object.fromEntries(new FormData(form)), ...values });
}

/** A GET, or with a body a POST. Never rejects: the status is 0 if no answer came. */
export async function ask(url, body) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT);
  // With htmx's header, the server refuses in JSON and redirects by HX-Redirect.
  const options = { method: body ? "POST" : "GET", body, headers: { "HX-Request": "true" }, signal: abort.signal };
  let answer;
  try {
    const response = await send(url, options);
    answer = { ok: response.ok, status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    answer = { ok: false, status: 0, headers: new Headers(), text: "" };
  }
  clearTimeout(timer);
  return answer;
}

/** Like `ask`, but the whole page backs off if it fails, and follows its redirect. */
export async function request(url, body) {
  const answer = await ask(url, body);
  record(answer.status, answer.headers.get("Retry-After"));
  if (!answer.headers.has("HX-Redirect")) return answer;
  location.replace(answer.headers.get("HX-Redirect"));
  // The caller would poll again, and on a slow line that would restart the redirect each time.
  return new Promise(() => {});
}
