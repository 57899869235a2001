// Takes a person to a game with a clock as it begins. A tab that is out of sight says so in its title instead.

import { showInTitle } from "../site/notices.js";
import { go } from "./connection.js";

export function answerCalls() {
  const timedCall = () => document.querySelector("#call[data-timed]");
  const addressOf = (call) => call?.querySelector("a").href;
  // A page that was opened during the game was opened on purpose, and only shows the banner.
  const known = addressOf(timedCall());

  function answer() {
    const call = timedCall();
    const isNew = call && addressOf(call) !== known;
    if (isNew && !document.hidden) return go(addressOf(call));
    showInTitle("call", isNew && call.dataset.title);
  }

  document.getElementById("live-call")?.addEventListener("drawn", answer);
  document.addEventListener("visibilitychange", answer);
}
