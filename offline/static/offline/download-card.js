// The card on which the download is asked for, followed and removed.

import { download } from "./download.js";
import { installed, isSupported, isWanted, remove, want } from "./kept.js";
import { PythonFailed } from "./python.js";
import { followSite, isSavingData, mayFetchUnasked } from "./upkeep.js";

const byId = (id) => document.getElementById(id);

function show(state, share) {
  const progress = byId("download").querySelector("progress");
  for (const part of byId("download").querySelectorAll("[data-when]")) part.hidden = !part.matches(`[data-when~="${state}"]`);
  if (state === "preparing") progress.removeAttribute("value");
  else if (share) progress.value = Math.max(progress.value, share);
}

async function showInstalled(newest) {
  const release = await installed();
  byId("ways").hidden = !release;
  show(!release ? "absent" : newest && newest !== release.id && isSavingData() ? "old" : "ready");
  return release;
}

/** Resolves with what it could not do, if anything. */
async function get(report) {
  try {
    want();
    await download(report);
    await followSite();
  } catch (error) {
    console.warn(error);
    return error instanceof PythonFailed ? "failed" : "no-room";
  }
}

async function getInView() {
  show("fetching");
  // The browser may ask the player, and play does not wait for the answer.
  navigator.storage?.persist?.();
  const trouble = await get(show);
  await showInstalled();
  if (trouble) show(trouble);
}

async function start() {
  const release = await showInstalled();
  byId("get").disabled = false;
  if (!release) return (isWanted() || mayFetchUnasked()) && getInView();
  const newest = await followSite();
  await showInstalled(newest);
  if (newest && newest !== release.id && !isSavingData()) await get();
}

export function offerDownload() {
  if (!isSupported()) {
    show(isSecureContext ? "failed" : "insecure");
    byId("get").hidden = true;
    return;
  }
  byId("download").addEventListener("click", async ({ target, detail }) => {
    // The second half of a double tap on Download would land on Stop.
    if (detail > 1) return;
    if (target.matches("#get, #update")) getInView();
    if (!target.matches("[data-removes]")) return;
    if (target.id === "remove" || !(await installed())) await remove();
    location.reload();
  });
  start().catch(() => show("no-room"));
}
