// Taps and clicks on the table's buttons, and on the board itself.

import { toast } from "../site/notices.js";
import { highlight } from "./focus.js";
import { tokenNear } from "./pieces.js";

export function handleTaps(game, display, actions) {
  const choiceFor = (token) => game.querySelector(`.choice[value="${token}"]`);
  const landingOf = (token) => JSON.parse(choiceFor(token)?.dataset.route ?? "[]").at(-1);
  const tokenAt = (event) => tokenNear(document.getElementById("pieces"), event, display.shown.moving, landingOf);

  function isOnDie({ clientX: x, clientY: y }) {
    const die = game.querySelector(`.yard[data-seat="${display.shown.turn}"] .face`);
    const { left, right, top, bottom } = die.getBoundingClientRect();
    return x >= left && x <= right && y >= top && y <= bottom;
  }

  document.addEventListener("click", (event) => {
    const { target } = event;
    const button = target.closest("[data-action]");
    if (button || target.id === "skip") event.preventDefault();
    if (button) actions.press(button, event.detail === 2);
    else if (target.id === "skip") display.skipToResult();
    else if (target.closest("#pieces")) actions.chooseToken(() => (isOnDie(event) ? toast(game.dataset.rolled) : tokenAt(event)));
  });

  game.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse" || display.isBusy || !game.querySelector(".choice")) return;
    const isOnBoard = event.target.closest("#pieces") && !isOnDie(event);
    highlight(display.shown, isOnBoard ? choiceFor(tokenAt(event)) : event.target.closest(".choice"));
  });
}
