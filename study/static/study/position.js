// Choosing a move in a position: a tap near a token or its landing mark, or the token's number, presses its button.

import { toast } from "../site/notices.js";

// In board units, of which a square has 40.
const REACH = 64;
// Where a token stands on another's landing mark, the token wins.
const MARK_PENALTY = 16;

const buttonFor = (position, token) => position.querySelector(`button[data-tokens~="${token}"]`);
const pieceFor = (position, token) => position.querySelector(`[data-token="${position.dataset.moving}-${token}"]`);

function choose(position, token) {
  const why = pieceFor(position, token)?.dataset.why;
  if (why) toast(why);
  else buttonFor(position, token)?.click();
}

function tokenNear(position, { clientX, clientY }) {
  const toBoard = position.querySelector(".board").getScreenCTM().inverse();
  const tap = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
  const distanceTo = (x, y) => Math.hypot(tap.x - x, tap.y - y);
  let nearest = { distance: REACH };
  for (let token = 0; pieceFor(position, token); token++) {
    const { e, f } = pieceFor(position, token).transform.baseVal.getItem(0).matrix;
    const mark = buttonFor(position, token)?.dataset.end.split(" ") ?? [e, f];
    const distance = Math.min(distanceTo(e, f), distanceTo(...mark) + MARK_PENALTY);
    if (distance < nearest.distance) nearest = { distance, token };
  }
  return nearest.token;
}

document.addEventListener("click", (event) => {
  // The second half of a double tap may land on the next page, and would answer a question not yet read.
  if (event.detail > 1 && event.target.closest("form")?.querySelector(".position")) return event.preventDefault();
  const position = event.target.closest(".position.choosing");
  if (!position) return;
  if (event.target.closest(".board")) return choose(position, tokenNear(position, event));
  // On a slow line, this shows that the choice is on its way.
  const chosen = event.target.closest("button");
  if (!chosen || position.classList.contains("sent")) return;
  position.classList.add("sent");
  chosen.classList.add("chosen");
});

function forgetChoice() {
  for (const marked of document.querySelectorAll(".position.sent, .move.chosen")) marked.classList.remove("sent", "chosen");
}

for (const type of ["pageshow", "htmx:afterRequest", "unsent"]) addEventListener(type, forgetChoice);

addEventListener("keydown", (event) => {
  const position = document.querySelector(".position.choosing");
  const digit = /^(?:Digit|Numpad)([1-4])$/.exec(event.code)?.[1];
  if (!position || !digit || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!event.target.matches("input, select, textarea")) choose(position, digit - 1);
});
