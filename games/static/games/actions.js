// Turns a press of one of the table's buttons into at most one action.

import { toast } from "../site/toast.js";
import * as connection from "./connection.js";
import { rollDie } from "./die.js";
import { bubble } from "./narration.js";
import * as stage from "./stage.js";

// A second press of the same button within this many milliseconds is the other half of a double click.
const DOUBLE_CLICK = 350;

const game = document.getElementById("game");
const isLocal = "local" in game.dataset;
let last = { action: null, at: -Infinity };
// A roll asked for while the board was still moving is made as soon as it can be. This is who asked.
let wantsRoll = null;

const isEnabled = (button) => button && button.getAttribute("aria-disabled") !== "true";
const isBusy = () => connection.isPosting || stage.isBusy();
const isDie = (action) => action === "roll" || action === "go";

export async function press(button, isSecondClick = false) {
  if (!button) return;
  const { action } = button.dataset;
  const isRepeat = action === last.action ? action !== "move" : isDie(action) && isDie(last.action);
  if (isRepeat && (isSecondClick || performance.now() - last.at < DOUBLE_CLICK)) return;
  if (action === "undo" || action === "resign") {
    if (isEnabled(button)) await interrupt(button);
  } else if (isBusy()) {
    if (isDie(action)) armRoll({ seat: stage.shown.turn });
  } else if (isEnabled(button)) {
    tell(await send(button));
  } else if (action === "move") {
    toast(button.querySelector(".text").textContent);
  }
}

/** Undo and Resign do not wait for the board to stop moving. */
async function interrupt(button) {
  last = { action: button.dataset.action, at: performance.now() };
  armRoll(null);
  for (const sheet of document.querySelectorAll(":popover-open")) sheet.hidePopover();
  await untilIdle();
  let answer = await send(button);
  // The computers replied while an Undo was on its way. It is still the same move that is meant.
  if (answer?.notice && answer.steps.length && answer.steps.every((step) => step.mover === "computer")) {
    await untilIdle();
    answer = await send(button);
  }
  tell(answer);
}

function tell(answer) {
  if (answer?.notice) toast(answer.notice);
}

function armRoll(wish) {
  wantsRoll = wish;
  game.classList.toggle("armed", wish !== null);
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
  armRoll(null);
  bubble("");
  // A choice is about to vanish, and the focus would go with it.
  if (document.activeElement.closest("#table")) document.getElementById("roll")?.focus();
  if (action === "roll") {
    if (isLocal) values.die = rollDie();
    stage.startRoll();
  } else if (action === "move") {
    values.token = button.value;
    stage.startMove(button.value, JSON.parse(route));
  }
  return connection.post(action, values);
}

game.addEventListener("shown", async () => {
  const { turn, yours, die } = stage.shown;
  if (!wantsRoll || isBusy() || (turn !== null && !yours)) return;
  // On a shared device, the turn may have passed to someone who did not ask.
  const canRoll = yours && !die && (!isLocal || turn === wantsRoll.seat);
  armRoll(null);
  if (canRoll) tell(await send(document.getElementById("roll")));
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (!button) return;
  event.preventDefault();
  press(button, event.detail === 2);
});
