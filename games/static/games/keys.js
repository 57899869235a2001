// The keyboard's shortcuts.

import { chooseToken, press } from "./actions.js";
import { focusNextAction } from "./focus.js";
import { readBoard } from "./narration.js";
import { isSheetOpen } from "./sheets.js";

const byId = (id) => document.getElementById(id);
const game = byId("game");

const RIGHT = document.dir === "rtl" ? -1 : 1;
const ARROWS = { ArrowLeft: -RIGHT, ArrowUp: -1, ArrowRight: RIGHT, ArrowDown: 1 };
const LETTERS = { u: () => press(byId("undo")), h: () => press(byId("hint")), b: readBoard };

/** The Latin letter or digit that a key types. If it types neither, the one that it has on a US keyboard. */
function character({ key, code }) {
  return (/^[a-z\d]$/i.test(key) ? key : code.replace(/^(Key|Digit)/, "")).toLowerCase();
}

function stepThroughChoices(by) {
  const choices = [...game.querySelectorAll(".choice")];
  choices.at((choices.indexOf(document.activeElement) + by) % choices.length).focus();
}

function roll() {
  focusNextAction();
  press(byId("roll"));
}

function shortcutFor(event) {
  const { key, target } = event;
  // Space and the arrows belong to the control in focus only if the keyboard put the focus there.
  const isOnControl = target.matches(":is(a, button, input, summary, .log):focus-visible:not([data-action])");
  if (target.dataset.action && (key === "Enter" || (key === " " && target.matches(".tool:focus-visible")))) {
    return () => press(target);
  }
  if (key === " ") {
    // A radio button that is already chosen has no use for Space.
    return byId("roll") && (!isOnControl || target.matches('[type="radio"]:checked')) && roll;
  }
  if (key in ARROWS) return !isOnControl && game.querySelector(".choice") && (() => stepThroughChoices(ARROWS[key]));
  // Letters and digits act only while the game has the focus, as WCAG 2.1.4 asks.
  if (!game.contains(target)) return null;
  const typed = character(event);
  return /^[1-4]$/.test(typed) ? () => chooseToken(() => typed - 1) : LETTERS[typed];
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || isSheetOpen()) return;
  const shortcut = shortcutFor(event);
  if (!shortcut) return;
  event.preventDefault();
  if (!event.repeat) shortcut();
});
