// What every page needs: CSRF and error notices for htmx, one submission for a double click, and
// the offline page.

import { toastRefusal } from "./toast.js";

document.addEventListener("htmx:configRequest", (event) => {
  // Read each time, since signing in from another tab changes it.
  event.detail.headers["X-CSRFToken"] = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
});

document.addEventListener("htmx:responseError", (event) => toastRefusal(event.detail.xhr));

let lastSubmit = -Infinity;
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.timeStamp - lastSubmit < 1000) event.preventDefault();
  else lastSubmit = event.timeStamp;
});

// Missing on plain HTTP, where the site works just as well without an offline page.
addEventListener("load", () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {}));
