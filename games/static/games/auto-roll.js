// Auto-roll: asks for the player's roll as their turn comes. Against computers, the server has mostly rolled already.

import { isFailing } from "../site/network.js";
import { isSheetOpen } from "../site/sheets.js";
import { chosen, isOn } from "./preferences.js";

// Where a clock runs or people wait, a page that nobody has touched for this long stops rolling.
const UNTOUCHED = 60_000;
const CHECK_EVERY = 200;

export function rollAutomatically(game, display, actions) {
  const takeBack = { short: 1000 * game.dataset.takeBackSeconds, none: 0, until_go: Infinity };
  const isWaitedFor = "online" in game.dataset || "timed" in game.dataset;
  let touchedAt = Date.now();
  // The version that is showing, since when, and whether its roll has been asked for.
  let turn = {};

  const isThere = () => !document.hidden && !isSheetOpen() && !(isWaitedFor && Date.now() - touchedAt > UNTOUCHED);

  /** A roll that ends a take-back waits as a computer's would. Only the tab that moved knows when its token landed. */
  function wait() {
    if (!display.shown.endsTakeBack) return 0;
    return actions.movedTo === turn.version ? takeBack[chosen("pause") ?? "short"] : Infinity;
  }

  async function check() {
    const { version, mayAutoRoll } = display.shown;
    if (version !== turn.version) turn = { version, since: Date.now(), isAsked: false };
    if (!mayAutoRoll || !isOn("auto_roll") || !isThere() || Date.now() - turn.since < wait()) return;
    if (turn.isAsked || isFailing() || actions.isBusy || actions.interruptions) return;
    // A refusal is neither told nor tried again: it only means that another tab, or the clock, came first.
    turn.isAsked = true;
    await actions.roll({ automatic: "on" });
    if (isFailing()) turn.isAsked = false;
  }

  for (const type of ["pointerdown", "pointermove", "keydown"]) addEventListener(type, () => (touchedAt = Date.now()));
  display.addEventListener("shown", check);
  setInterval(check, CHECK_EVERY);
}
