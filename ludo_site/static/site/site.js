// What every page needs: its live parts, notices and backing off for htmx's requests, and offline play.

import { answerCalls } from "../live/call.js";
import { connect } from "../live/connection.js";
import { showParts } from "../live/parts.js";
import { isBackingOff, record, stopBackingOff } from "./network.js";
import { toast, toastFailure } from "./notices.js";

const isPoll = (element) => element.matches('[hx-trigger*="every "]');

document.addEventListener("htmx:beforeRequest", (event) => {
  if (isPoll(event.target) && isBackingOff()) event.preventDefault();
});

function ended({ target, detail: { xhr } }) {
  if (isPoll(target)) record(xhr.status, xhr.getResponseHeader("Retry-After"));
  else if (xhr.status === 0 || xhr.status >= 400) toastFailure(xhr.status, xhr.responseText);
}

for (const type of ["htmx:beforeOnLoad", "htmx:sendError", "htmx:timeout"]) document.addEventListener(type, ended);

addEventListener("online", stopBackingOff);
addEventListener("unsent", () => toast(document.body.dataset.unsent));

showParts();
answerCalls();
// A page that came from the download needs no connection.
if (!("onDevice" in document.documentElement.dataset)) {
  connect();
  addEventListener("load", lookAfterOfflinePlay);
}

/** Service workers are missing on plain HTTP, where the rest of the site works just as well. */
async function lookAfterOfflinePlay() {
  if (!(await navigator.serviceWorker?.register("/service-worker.js").catch(() => {}))) return;
  const choice = localStorage.getItem("offline");
  const isConcerned = choice ? choice === "wanted" : matchMedia("(display-mode: standalone)").matches;
  // The page of offline play does this itself, in view.
  if (isConcerned && !document.getElementById("download")) (await import("../offline/upkeep.js")).keepUp();
}
