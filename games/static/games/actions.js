// Turns a press of one of the table's buttons into at most one action.

import { toast } from "../site/toast.js";
import * as connection from "./connection.js";
import { rollDie } from "./die.js";
import { bubble } from "./narration.js";
import * as stage from "./stage.js";

// A second press of the same button within this many milliseconds is the other half of a double click.
const DOUBLE_CLICK = 350;

const game = document.getElementById("game");
let last = { action: null, at: -Infinity };
// A roll asked for while the board was still moving is made as soon as it stops.
let rollIsWanted = false;

const isEnabled = (button) => button && button.getAttribute("aria-disabled") !== "true";
const isBusy = () => connection.isPosting || stage.isBusy();

export async function press(button, isSecondClick = false) {
  if (!button) return;
  const { action } = button.dataset;
  const isRepeat = action === last.action ? action !== "move" : isDie(action) && isDie(last.action);
  if (isRepeat && (isSecondClick || performance.now() - last.at < DOUBLE_CLICK)) return;
  if (action === "undo" || action === "resign") {
    if (action === "undo" && !isEnabled(button) && !isBusy()) return;
    last = { action, at: performance.now() };
    rollIsWanted = false;
    for (const sheet of document.querySelectorAll(":popover-open")) sheet.hidePopover();
    await untilIdle();
    if (action === "resign" || isEnabled(button)) send(button);
  } else if (isBusy()) {
    if (isDie(action)) wantRoll(button);
  } else if (isEnabled(button)) {
    send(button);
  } else if (action === "move") {
    toast(button.querySelector(".text").textContent);
  }
}

function isDie(action) {
  return action === "roll" || action === "go";
}

function wantRoll(button) {
  rollIsWanted = true;
  button.classList.add("armed");
}

async function untilIdle() {
  while (isBusy()) {
    await stage.hurry();
    if (connection.isPosting) await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

function send(button) {
  const { action, route } = button.dataset;
  const values = { version: stage.shown.version };
  last = { action, at: performance.now() };
  bubble("");
  if (action === "roll") {
    if ("local" in game.dataset) values.die = rollDie();
    stage.startRoll();
  } else if (action === "move") {
    values.token = button.value;
    // The choice is about to vanish, and the focus would go with it.
    if (button.parentNode.contains(document.activeElement)) document.getElementById("roll").focus();
    stage.startMove(button.value, JSON.parse(route));
  }
  connection.post(action, values);
}

game.addEventListener("shown", () => {
  const roll = document.getElementById("roll");
  const wanted = rollIsWanted && isEnabled(roll) && roll.dataset.action === "roll";
  rollIsWanted = false;
  if (wanted && !isBusy()) send(roll);
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (!button) return;
  event.preventDefault();
  press(button, event.detail === 2);
});
