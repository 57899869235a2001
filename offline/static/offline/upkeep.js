// What the site's own pages do for someone who has offline play. Nobody else fetches this script.

import { askStatus, download } from "./download.js";
import { offerToGoOn } from "./go-on.js";
import { installed, isSupported, isWanted, keepLanguage, want } from "./kept.js";
import { copyPreferences } from "./preferences.js";
import { PythonFailed } from "./python.js";

// The id of a release that this browser could not run.
const FAILED = "offline-failed";

export const isSavingData = () => navigator.connection?.saveData === true;

/** For a site on the home screen, whose player has never said yes or no. */
export function mayFetchUnasked() {
  const isOnHomeScreen = matchMedia("(display-mode: standalone)").matches;
  return isOnHomeScreen && !isSavingData() && !localStorage.getItem("offline");
}

/** Give offline play this page's language, and its player's preferences. Resolves with the newest release's id. */
export async function followSite() {
  await keepLanguage(document.documentElement.lang);
  const { release, preferences } = (await askStatus()) ?? {};
  if (preferences) copyPreferences(preferences);
  return release;
}

export async function keepUp() {
  if (!isSupported()) return;
  if (mayFetchUnasked()) {
    want();
    navigator.storage?.persist?.();
  }
  if (!isWanted()) return;
  offerToGoOn();
  const [release, newest] = [await installed(), await followSite()];
  const isDue = newest && ![release?.id, localStorage.getItem(FAILED)].includes(newest);
  // A game with a clock needs the line for itself.
  if (!isDue || isSavingData() || document.querySelector("#game[data-timed]")) return;
  await download().catch((error) => error instanceof PythonFailed && localStorage.setItem(FAILED, newest));
}
