// Taps and clicks on the board itself.

import { toast } from "../site/notices.js";
import { chooseToken } from "./actions.js";
import * as display from "./display.js";
import { highlight } from "./focus.js";

// In board units, of which a square has 40. A tap this near a token or its landing mark picks it.
const REACH = 64;
// Where a token stands on another's landing mark, the token wins, also from the edge of a stack.
const MARK_PENALTY = 16;

const game = document.getElementById("game");
const choiceFor = (token) => game.querySelector(`.choice[value="${token}"]`);

function isOnDie({ clientX: x, clientY: y }) {
  const { left, right, top, bottom } = game.querySelector(".yard.in-turn .face").getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom;
}

/** The number of the nearest token of the seat that is to move, whether or not it can move. */
function tokenNear({ clientX, clientY }) {
  const toBoard = document.getElementById("pieces").getScreenCTM().inverse();
  const tap = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
  const distanceTo = (x, y) => Math.hypot(tap.x - x, tap.y - y);
  let nearest = { distance: REACH };
  for (const element of game.querySelectorAll(`[data-token^="${display.shown.moving}-"]`)) {
    const token = Number(element.dataset.token.split("-")[1]);
    const { e, f } = element.transform.baseVal.getItem(0).matrix;
    const mark = JSON.parse(choiceFor(token)?.dataset.route ?? "[]").at(-1) ?? [e, f];
    const distance = Math.min(distanceTo(e, f), distanceTo(...mark) + MARK_PENALTY);
    if (distance < nearest.distance) nearest = { distance, token };
  }
  return nearest.token;
}

game.addEventListener("click", (event) => {
  if (!event.target.closest("#pieces")) return;
  chooseToken(() => (isOnDie(event) ? toast(game.dataset.rolled) : tokenNear(event)));
});

game.addEventListener("pointermove", (event) => {
  if (event.pointerType !== "mouse" || display.isBusy() || !game.querySelector(".choice")) return;
  const isOnBoard = event.target.closest("#pieces") && !isOnDie(event);
  highlight(isOnBoard ? choiceFor(tokenNear(event)) : event.target.closest(".choice"));
});
