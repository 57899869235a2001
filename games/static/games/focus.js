// Keeps the focus on the player's next action, and marks the token that a choice would move.

import { isSheetOpen } from "../site/sheets.js";
import { dieOf, tokenOf } from "./choices.js";

const find = (selector) => document.querySelector(selector);

/** With no choice given, mark the one that has the keyboard's focus or the hint, or the token that waits for a die. */
export function highlight({ moving }, choice) {
  const marked = choice ?? find(".choice:focus-visible, .hinted");
  const either = marked ?? find(".offered");
  const token = either ? String(tokenOf(either)) : undefined;
  const die = marked && dieOf(marked);
  for (const element of document.querySelectorAll("#game .token")) {
    element.classList.toggle("picked", element.dataset.token === `${moving}-${token}`);
  }
  for (const trail of document.querySelectorAll("#game .trail")) {
    trail.classList.toggle("faded", token !== undefined && trail.dataset.for !== token);
  }
  for (const mark of document.querySelectorAll("#game .landing")) {
    mark.classList.toggle("marked", marked?.matches(".offered") === true && mark.classList.contains(`by-${die}`));
  }
}

export function focusNextAction() {
  const choice = find(".hinted") ?? document.activeElement.closest(".choice") ?? find(".choice[data-route]");
  (choice ?? find("#result") ?? find("#roll"))?.focus({ preventScroll: true });
}

export function guideFocus(game, display) {
  /** Move the focus on, unless the player has taken it elsewhere. */
  function moveOn() {
    if (document.activeElement.matches("body, #game, #table :not(.tool:focus-visible)")) focusNextAction();
    highlight(display.shown, find(".hinted"));
  }

  display.addEventListener("shown", moveOn);
  game.addEventListener("focusin", ({ target }) => highlight(display.shown, target.closest(".choice:focus-visible")));
  for (const sheet of document.querySelectorAll("dialog.sheet")) {
    sheet.addEventListener("close", () => isSheetOpen() || focusNextAction());
  }
  // A control clicked with the mouse gives the focus back, so that Space still rolls.
  game.addEventListener("click", ({ detail, target }) => {
    if (detail && !isSheetOpen() && target.closest("#panel :is(label, summary), .auto-roll")) setTimeout(focusNextAction);
  });
  if (display.shown.turn !== null) moveOn();
}
