// Turns a press of one of the table's buttons into at most one action.

import { isFailing } from "../site/network.js";
import { toast } from "../site/notices.js";
import * as connection from "./connection.js";
import { rollDie } from "./die.js";
import * as display from "./display.js";
import { clearNews, showBubble, showWarning } from "./narration.js";
import { closeSheets } from "./sheets.js";

// A second press of the same button within this many milliseconds is the other half of a double click.
const DOUBLE_CLICK = 350;

const game = document.getElementById("game");
const isLocal = "local" in game.dataset;
let lastAction = null;
let doubleClickTimer;
// A roll asked for while the board was still moving is made as soon as it can be. This is who asked.
let queuedRoll = null;
let interruptions = 0;
// The version at which Auto-roll last asked, so that it does not repeat a refused request.
let autoRolledAt = null;

/** The version that this page's last move made. */
export let movedHereTo = null;

const isEnabled = (button) => button && button.getAttribute("aria-disabled") !== "true";
const isBusy = () => connection.isPosting || display.isBusy();
const isDie = (action) => action === "roll" || action === "go";

export async function press(button, isSecondClick = false) {
  if (!button) return;
  const { action } = button.dataset;
  const isRepeat = action === lastAction || (isDie(action) && isDie(lastAction));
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
  // But a tap made before the die has been shown cannot be meant for it.
  if (!display.showsLatestDie()) return;
  await display.skipAnimations();
  if (isBusy() || !game.querySelector(".choice")) return;
  const token = find();
  const why = game.querySelector(`[data-token="${display.shown.moving}-${token}"]`)?.dataset.why;
  if (why) toast(why);
  else press(game.querySelector(`.choice[value="${token}"]`));
}

/** A refusal is not told: it only means that another tab, or the clock, came first. */
export async function rollAutomatically() {
  if (isBusy() || interruptions || autoRolledAt === display.shown.version) return;
  autoRolledAt = display.shown.version;
  await roll({ automatic: "on" });
  if (isFailing()) autoRolledAt = null;
}

/** Undo and Resign do not wait for the board to stop moving. */
async function interrupt(button) {
  notePress(button.dataset.action);
  interruptions += 1;
  closeSheets();
  await untilIdle();
  let answer = await send(button);
  // The computers replied, and Auto-roll went on, while an Undo was on its way. It is still the same move that is meant.
  if (answer?.notice && answer.steps.length && answer.steps.every((step) => step.mover !== "person")) {
    await untilIdle();
    answer = await send(button);
  }
  interruptions -= 1;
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
  const { action } = button.dataset;
  notePress(action);
  showBubble("");
  showWarning("");
  if (action === "undo") clearNews();
  // A choice is about to vanish, and the focus would go with it.
  if (document.activeElement.closest("#table")) document.getElementById("roll")?.focus();
  const answer = await (action === "roll" ? roll() : action === "move" ? move(button) : post(action));
  if (!answer) showWarning(display.shown.warning);
  return answer;
}

const post = (action, values) => connection.post(action, { version: display.shown.version, ...values });

function roll(values) {
  display.startRoll();
  return post("roll", isLocal ? { die: rollDie(), ...values } : values);
}

async function move({ value: token, dataset }) {
  const landsIn = display.startMove(token, JSON.parse(dataset.route));
  const answer = await post("move", { token, lands_in_ms: Math.round(landsIn) });
  if (answer && !answer.notice) movedHereTo = answer.version;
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
