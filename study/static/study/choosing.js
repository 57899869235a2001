// Choosing a move in a position: a tap near a token or its landing mark, or the token's number, presses its button.

import { tokenNear } from "../games/pieces.js";
import { toast } from "../site/notices.js";

// The position and its button, while a choice is on its way.
let sent = null;

const buttonFor = (position, token) => position.querySelector(`button[data-tokens~="${token}"]`);

export function offerChoices() {
  document.addEventListener("click", chooseByTap);
  addEventListener("keydown", chooseByKey);
  for (const type of ["pageshow", "htmx:afterRequest", "unsent"]) addEventListener(type, forgetChoice);
}

function choose(position, token) {
  const why = position.querySelector(`[data-token="${position.dataset.moving}-${token}"]`)?.dataset.why;
  if (why) toast(why);
  else buttonFor(position, token)?.click();
}

function chooseByTap(event) {
  const { target } = event;
  // The second half of a double tap may land on the next page, and would answer a question not yet read.
  if (event.detail > 1 && target.closest("form")?.querySelector(".position")) return event.preventDefault();
  const [position, board, button] = [".position.choosing", ".board", "button"].map((each) => target.closest(each));
  if (!position) return;
  const landingOf = (token) => buttonFor(position, token)?.dataset.end.split(" ");
  if (board) return choose(position, tokenNear(board, event, position.dataset.moving, landingOf));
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

function forgetChoice() {
  sent?.position.classList.remove("sent");
  sent?.button.classList.remove("chosen");
  sent = null;
}
