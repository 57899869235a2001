// Turns a press of one of the table's buttons into at most one action.

import { toast } from "../site/notices.js";
import * as connection from "./connection.js";
import { rollDie } from "./die.js";
import * as display from "./display.js";
import { showBubble, showWarning } from "./narration.js";
import { closeSheets } from "./sheets.js";

// A second press of the same button within this many milliseconds is the other half of a double click.
const DOUBLE_CLICK = 350;

const game = document.getElementById("game");
const isLocal = "local" in game.dataset;
let lastAction = null;
let doubleClickTimer;
// A roll asked for while the board was still moving is made as soon as it can be. This is who asked.
let queuedRoll = null;

const isEnabled = (button) => button && button.getAttribute("aria-disabled") !== "true";
const isBusy = () => connection.isPosting || display.isBusy();
const isDie = (action) => action === "roll" || action === "go";

export async function press(button, isSecondClick = false) {
  if (!button) return;
  const { action } = button.dataset;
  const isRepeat = action === lastAction ? action !== "move" : isDie(action) && isDie(lastAction);
  if (isRepeat && (isSecondClick || game.classList.contains("just-pressed"))) return;
  if (["undo", "resign", "back"].includes(action)) {
    if (isEnabled(button)) await interrupt(button);
  } else if (isBusy()) {
    if (isDie(action)) queueRoll({ seat: display.shown.turn });
  } else if (isEnabled(button)) {
    tell(await send(button));
  } else if (action === "move") {
    toast(button.querySelector(".text").textContent);
  }
}

/** Move the token whose number `find` gives, or say why it cannot move. */
export async function chooseToken(find) {
  if (!display.latest.yours || !display.latest.die) return;
  // Someone who has read the die need not wait for it to stop tumbling.
  if (display.isBusy()) await display.skipAnimations();
  if (isBusy() || !game.querySelector(".choice")) return;
  const token = find();
  const why = game.querySelector(`[data-token="${display.shown.moving}-${token}"]`)?.dataset.why;
  if (why) toast(why);
  else press(game.querySelector(`.choice[value="${token}"]`));
}

/** Undo and Resign do not wait for the board to stop moving. */
async function interrupt(button) {
  notePress(button.dataset.action);
  closeSheets();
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

function notePress(action) {
  lastAction = action;
  queueRoll(null);
  game.classList.add("just-pressed");
  clearTimeout(doubleClickTimer);
  doubleClickTimer = setTimeout(() => game.classList.remove("just-pressed"), DOUBLE_CLICK);
}

function queueRoll(roll) {
  queuedRoll = roll;
  game.classList.toggle("roll-queued", roll !== null);
}

async function untilIdle() {
  while (isBusy()) {
    await display.skipAnimations();
    if (connection.isPosting) await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

async function send(button) {
  const { action, route } = button.dataset;
  const values = { version: display.shown.version };
  notePress(action);
  showBubble("");
  showWarning("");
  // A choice is about to vanish, and the focus would go with it.
  if (document.activeElement.closest("#table")) document.getElementById("roll")?.focus();
  if (action === "roll") {
    if (isLocal) values.die = rollDie();
    display.startRoll();
  } else if (action === "move") {
    values.token = button.value;
    display.startMove(button.value, JSON.parse(route));
  }
  const answer = await connection.post(action, values);
  if (!answer) showWarning(display.shown.warning);
  return answer;
}

game.addEventListener("shown", async () => {
  const { turn, yours, die } = display.shown;
  if (!queuedRoll || isBusy() || (turn !== null && !yours)) return;
  // On a shared device, the turn may have passed to someone who did not ask.
  const canRoll = yours && !die && (!isLocal || turn === queuedRoll.seat);
  queueRoll(null);
  if (canRoll) tell(await send(document.getElementById("roll")));
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  if (!button) return;
  event.preventDefault();
  press(button, event.detail === 2);
});
