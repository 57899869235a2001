// Turns a press of one of the table's buttons into at most one action.

import { toast } from "../site/notices.js";
import { closeSheets } from "../site/sheets.js";
import { choicesFor, routeOf, tokenOf } from "./choices.js";
import { rollDice } from "./die.js";
import { highlight } from "./focus.js";
import { clearNews, showBubble, showWarning } from "./narration.js";
import { rollIn } from "./rolls.js";
import { ask, stopAsking } from "./which-die.js";

// A second press of the same button within this many milliseconds is the other half of a double click.
const DOUBLE_CLICK = 350;

const isEnabled = (button) => button.getAttribute("aria-disabled") !== "true";
const isDie = (action) => action === "roll" || action === "go";

function tell(answer) {
  if (answer?.notice) toast(answer.notice);
}

export class Actions {
  lastAction = null;
  // It runs while a second press would be half of a double click.
  doubleClickTimer = null;
  // A roll asked for while the board was still moving is made as soon as it can be. This is who asked.
  queuedRoll = null;
  interruptions = 0;
  // The version that this page's last move made.
  movedTo = null;

  constructor(game, display, server) {
    Object.assign(this, { game, display, server, isLocal: "local" in game.dataset });
    display.addEventListener("shown", () => this.makeQueuedRoll());
  }

  get isBusy() {
    return this.server.isPosting || this.display.isBusy;
  }

  async press(button, isSecondClick = false) {
    if (!button) return;
    const { action } = button.dataset;
    const isRepeat = action === this.lastAction || (isDie(action) && isDie(this.lastAction));
    if (isRepeat && (isSecondClick || this.doubleClickTimer)) return;
    if (["undo", "resign", "back"].includes(action)) {
      if (isEnabled(button)) await this.interrupt(button);
    } else if (this.isBusy) {
      if (isDie(action)) this.queueRoll({ seat: this.display.shown.turn });
    } else if (isEnabled(button)) {
      tell(await this.send(button));
    } else if (action === "move") {
      toast(button.querySelector(".text").textContent);
    } else if (isDie(action) && this.game.querySelector(".choice")) {
      toast(this.game.dataset.rolled);
    }
  }

  /** Move the token whose number `find` gives, ask which die it is to take, or say why it cannot move. */
  async chooseToken(find) {
    const { game, display } = this;
    const { yours, die } = display.latest;
    // Someone who has read the die need not wait for it to stop tumbling.
    // But a tap made before the die has been shown cannot be meant for it.
    if (!yours || !die || !display.steps.showsRoll(rollIn(display.latest))) return;
    await display.skipAnimations();
    if (this.isBusy || !game.querySelector(".choice")) return;
    const token = find();
    const why = game.querySelector(`[data-token="${display.shown.moving}-${token}"]`)?.dataset.why;
    const choices = choicesFor(token);
    if (choices.length > 1) ask(choices, display.shown.moving);
    else stopAsking();
    highlight(display.shown);
    if (why) toast(why);
    else if (choices.length === 1) this.press(choices[0]);
  }

  roll(values) {
    this.display.steps.startRoll(this.display.shown);
    const count = this.game.querySelectorAll("#roll .face").length;
    return this.server.post("roll", this.isLocal ? { die: rollDice(count), ...values } : values);
  }

  async move(choice) {
    const landsIn = this.display.steps.startMove(this.display.shown, tokenOf(choice), routeOf(choice));
    const answer = await this.server.post("move", { token: choice.value, lands_in_ms: Math.round(landsIn) });
    if (answer && !answer.notice) this.movedTo = answer.version;
    return answer;
  }

  async send(button) {
    const { action } = button.dataset;
    this.notePress(action);
    stopAsking();
    showBubble("");
    showWarning("");
    if (action === "undo") clearNews();
    // A choice is about to vanish, and the focus would go with it.
    if (document.activeElement.closest("#table")) document.getElementById("roll")?.focus();
    const sent = action === "roll" ? this.roll() : action === "move" ? this.move(button) : this.server.post(action);
    const answer = await sent;
    if (!answer) showWarning(this.display.shown.warning);
    return answer;
  }

  /** Undo and Resign do not wait for the board to stop moving. */
  async interrupt(button) {
    this.notePress(button.dataset.action);
    this.interruptions += 1;
    closeSheets();
    await this.untilIdle();
    let answer = await this.send(button);
    // The computers replied, and Auto-roll went on, while an Undo was on its way. It is still the same move that is meant.
    if (answer?.notice && answer.steps.length && answer.steps.every((step) => step.mover !== "person")) {
      await this.untilIdle();
      answer = await this.send(button);
    }
    this.interruptions -= 1;
    tell(answer);
  }

  async untilIdle() {
    while (this.isBusy) {
      await this.display.skipAnimations();
      if (this.server.isPosting) await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }

  notePress(action) {
    this.lastAction = action;
    this.queueRoll(null);
    this.game.classList.add("just-pressed");
    clearTimeout(this.doubleClickTimer);
    this.doubleClickTimer = setTimeout(() => {
      this.doubleClickTimer = null;
      this.game.classList.remove("just-pressed");
    }, DOUBLE_CLICK);
  }

  queueRoll(roll) {
    this.queuedRoll = roll;
    this.game.classList.toggle("roll-queued", roll !== null);
  }

  async makeQueuedRoll() {
    const { turn, yours, die } = this.display.shown;
    if (!this.queuedRoll || this.isBusy || (turn !== null && !yours)) return;
    // On a shared device, the turn may have passed to someone who did not ask.
    const canRoll = yours && !die && (!this.isLocal || turn === this.queuedRoll.seat);
    this.queueRoll(null);
    if (canRoll) tell(await this.send(document.getElementById("roll")));
  }
}
