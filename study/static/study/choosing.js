// Choosing a move in a position: a tap near a token or its landing mark, or the token's number, presses its button.

import { distance, placeOf, pointOn, tokenNear } from "../games/pieces.js";
import { toast } from "../site/notices.js";

// The position and its button, while a choice is on its way.
let sent = null;
let explain;

// With two dice, a token may have one for each.
const buttonsFor = (position, token) => [...position.querySelectorAll(`button[data-tokens~="${token}"]`)];
const landingOf = (button) => button?.dataset.end.split(" ").map(Number);
const nearest = (buttons, tap) => [...buttons].sort((one, other) => distance(tap, landingOf(one)) - distance(tap, landingOf(other)))[0];

/** `say` shows why a token cannot move. */
export function offerChoices(say = toast) {
  explain = say;
  document.addEventListener("click", chooseByTap);
  addEventListener("keydown", chooseByKey);
  for (const type of ["pageshow", "htmx:afterRequest", "unsent"]) addEventListener(type, forgetChoice);
}

function choose(position, token, tap) {
  const piece = position.querySelector(`[data-token="${position.dataset.moving}-${token}"]`);
  const buttons = buttonsFor(position, token);
  if (piece?.dataset.why) return explain(piece.dataset.why);
  if (!piece && position.dataset.missed) return explain(position.dataset.missed);
  if (buttons.length < 2) return buttons[0]?.click();
  const meant = tap && nearest(buttons, tap);
  if (meant && distance(tap, landingOf(meant)) < distance(tap, placeOf(piece))) return meant.click();
  if (tap) toast(position.dataset.whichDie);
  buttons[(buttons.indexOf(document.activeElement) + 1) % buttons.length].focus({ preventScroll: Boolean(tap) });
}

function chooseByTap(event) {
  const { target } = event;
  // The second half of a double tap may land on the next page, and would answer a question not yet read.
  if (event.detail > 1 && target.closest("form")?.querySelector(".position")) return event.preventDefault();
  const [position, board, button] = [".position.choosing", ".board", "button"].map((each) => target.closest(each));
  if (!position) return;
  const markOf = (token, tap) => landingOf(nearest(buttonsFor(position, token), tap));
  if (board) return choose(position, tokenNear(board, event, position.dataset.moving, markOf), pointOn(board, event));
  if (!button || sent) return;
  // On a slow line, this shows that the choice is on its way.
  sent = { position, button };
  position.classList.add("sent");
  button.classList.add("chosen");
}

function chooseByKey(event) {
  const position = document.querySelector(".position.choosing");
  const digit = /^(?:Digit|Numpad)([1-4])$/.exec(event.code)?.[1];
  if (!position || !digit || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!event.target.matches("input, select, textarea")) choose(position, digit - 1);
}

export function forgetChoice() {
  sent?.position.classList.remove("sent");
  sent?.button.classList.remove("chosen");
  sent = null;
}
