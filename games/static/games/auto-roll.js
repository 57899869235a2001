// Auto-roll: asks for the player's roll as their turn comes. Against computers, the server has mostly rolled already.

import { isFailing } from "../site/network.js";
import { movedHereTo, rollAutomatically } from "./actions.js";
import * as display from "./display.js";
import { chosen, isOn } from "./preferences.js";
import { isSheetOpen } from "./sheets.js";

// Where a clock runs or people wait, a page that nobody has touched for this long stops rolling.
const UNTOUCHED = 60_000;
const CHECK_EVERY = 200;

const game = document.getElementById("game");
const TAKE_BACK = { short: 1000 * game.dataset.takeBackSeconds, none: 0, until_go: Infinity };
let touchedAt = Date.now();
let shown = { version: null, at: 0 };

function isThere() {
  const isWaitedFor = "online" in game.dataset || "timed" in game.dataset;
  return !document.hidden && !isSheetOpen() && !(isWaitedFor && Date.now() - touchedAt > UNTOUCHED);
}

/** A roll that ends a take-back waits as a computer's would. Only the tab that moved knows when its token landed. */
function wait() {
  if (!display.shown.endsTakeBack) return 0;
  return movedHereTo === display.shown.version ? TAKE_BACK[chosen("pause") ?? "short"] : Infinity;
}

function check() {
  const { version, mayAutoRoll } = display.shown;
  if (version !== shown.version) shown = { version, at: Date.now() };
  if (!mayAutoRoll || !isOn("auto_roll") || !isThere() || isFailing()) return;
  if (Date.now() - shown.at >= wait()) rollAutomatically();
}

for (const type of ["pointerdown", "pointermove", "keydown"]) addEventListener(type, () => (touchedAt = Date.now()));
game.addEventListener("shown", check);
setInterval(check, CHECK_EVERY);
