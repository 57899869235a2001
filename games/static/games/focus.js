// Keeps the focus on the player's next action, and marks the token that a choice would move.

import * as display from "./display.js";
import { isSheetOpen } from "./sheets.js";

const byId = (id) => document.getElementById(id);
const game = byId("game");

/** With no choice given, mark the one that has the keyboard's focus or the hint. */
export function highlight(choice) {
  const token = (choice ?? game.querySelector(".choice:focus-visible, .hinted"))?.value;
  for (const element of game.querySelectorAll(".token")) {
    element.classList.toggle("picked", element.dataset.token === `${display.shown.moving}-${token}`);
  }
  for (const trail of game.querySelectorAll(".trail")) {
    trail.classList.toggle("faded", token !== undefined && trail.dataset.for !== token);
  }
}

export function focusNextAction() {
  const focused = document.activeElement.closest(".choice");
  const choice = game.querySelector(".hinted") ?? focused ?? game.querySelector(".choice[data-route]");
  (choice ?? byId("result") ?? byId("roll"))?.focus({ preventScroll: true });
}

/** Move the focus on, unless the player has taken it elsewhere. */
export function guideFocus() {
  if (document.activeElement.matches("body, #game, #table :not(.tool:focus-visible)")) focusNextAction();
  highlight(game.querySelector(".hinted"));
}

game.addEventListener("focusin", ({ target }) => highlight(target.closest(".choice:focus-visible")));

for (const sheet of document.querySelectorAll("dialog")) {
  sheet.addEventListener("close", () => isSheetOpen() || focusNextAction());
}

// A control clicked with the mouse gives the focus back, so that Space still rolls.
game.addEventListener("click", ({ detail, target }) => {
  if (detail && !isSheetOpen() && target.closest("#panel :is(label, summary), .auto-roll")) setTimeout(focusNextAction);
});
