// The keyboard's shortcuts.

import { isSheetOpen } from "../site/sheets.js";
import { focusNextAction } from "./focus.js";
import { readBoard } from "./narration.js";
import { isAsking } from "./which-die.js";

// On a page that runs from left to right.
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const BUTTONS = { u: "undo", h: "hint" };

const byId = (id) => document.getElementById(id);

export function handleKeys(game, actions) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isSheetOpen()) return;
    if (event.target.closest("[data-own-keys]")) return;
    const shortcut = shortcutFor(event, game, actions);
    if (!shortcut) return;
    event.preventDefault();
    if (!event.repeat) shortcut();
  });
}

function shortcutFor(event, game, actions) {
  const { key, target } = event;
  // Space and the arrows belong to the control in focus only if the keyboard put the focus there.
  const isOnControl = target.matches(":is(a, button, input, summary, .log):focus-visible:not([data-action])");
  if (target.dataset.action && (key === "Enter" || (key === " " && target.matches(".tool:focus-visible")))) {
    return () => actions.press(target);
  }
  if (key === " ") {
    // A radio button that is already chosen has no use for Space.
    return byId("roll") && (!isOnControl || target.matches('[type="radio"]:checked')) && (() => roll(actions));
  }
  if (key === "Escape") return isAsking() && (() => actions.chooseToken(() => undefined));
  if (key in ARROWS) return !isOnControl && game.querySelector(".choice") && (() => stepThroughChoices(game, key));
  // Letters and digits act only while the game has the focus, as WCAG 2.1.4 asks.
  if (!game.contains(target)) return null;
  const typed = character(event);
  if (/^[1-4]$/.test(typed)) return () => actions.chooseToken(() => typed - 1);
  if (typed in BUTTONS) return () => actions.press(byId(BUTTONS[typed]));
  return typed === "b" && readBoard;
}

/** The Latin letter or digit that a key types. If it types neither, the one that it has on a US keyboard. */
function character({ key, code }) {
  return (/^[a-z\d]$/i.test(key) ? key : code.replace(/^(Key|Digit)/, "")).toLowerCase();
}

function stepThroughChoices(game, key) {
  const choices = [...game.querySelectorAll(isAsking() ? ".offered" : ".choice")];
  const isReversed = document.dir === "rtl" && ["ArrowLeft", "ArrowRight"].includes(key);
  const by = isReversed ? -ARROWS[key] : ARROWS[key];
  choices.at((choices.indexOf(document.activeElement) + by) % choices.length).focus();
}

function roll(actions) {
  focusNextAction();
  actions.press(byId("roll"));
}
