// The ways to press the table's buttons other than by clicking them: keys, and taps on the board.

import { press } from "./actions.js";
import { readBoard } from "./narration.js";
import * as stage from "./stage.js";

// In board units, of which a square has 40. A tap this near a token or its landing mark picks it.
const REACH = 64;
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const LETTERS = { u: () => press(byId("undo")), h: () => press(byId("hint")), b: readBoard };

const byId = (id) => document.getElementById(id);
const game = byId("game");
const choices = () => [...game.querySelectorAll(".choice")];
const choiceFor = (token) => choices().find((choice) => Number(choice.value) === token);
const tokenOf = (choice) => game.querySelector(`[data-token="${stage.shown.turn}-${choice.value}"]`);
const trailOf = (choice) => game.querySelector(`.trail[data-for="${choice.value}"]`);

function highlight(choice) {
  for (const element of game.querySelectorAll(".picked")) element.classList.remove("picked");
  if (choice) for (const element of [tokenOf(choice), trailOf(choice)]) element?.classList.add("picked");
}

function choiceNear({ clientX, clientY }) {
  const tap = new DOMPoint(clientX, clientY).matrixTransform(byId("pieces").getScreenCTM().inverse());
  let nearest = { distance: REACH };
  for (const choice of choices()) {
    const { e, f } = tokenOf(choice).transform.baseVal.getItem(0).matrix;
    const [x, y] = JSON.parse(choice.dataset.route ?? "[]").at(-1) ?? [e, f];
    // Where one token stands on another's landing mark, the token wins, also from the edge of a stack.
    const distance = Math.min(Math.hypot(tap.x - e, tap.y - f), Math.hypot(tap.x - x, tap.y - y) + 16);
    if (distance < nearest.distance) nearest = { distance, choice };
  }
  return nearest.choice;
}

/** Someone who has read the die need not wait for it to stop tumbling. */
async function choose(find) {
  if (stage.latest.yours && stage.latest.die && stage.isBusy()) await stage.hurry();
  press(find());
}

game.addEventListener("click", (event) => {
  if (event.target.closest("#pieces")) choose(() => choiceNear(event));
});
game.addEventListener("pointermove", (event) => {
  if (event.pointerType !== "mouse" || stage.isBusy()) return;
  const choice = event.target.closest("#pieces") ? choiceNear(event) : event.target.closest(".choice");
  highlight(choice ?? game.querySelector(".choice:focus-visible, .hinted"));
});
game.addEventListener("focusin", ({ target }) => highlight(target.closest(".choice:focus-visible, .hinted")));

function step(by) {
  const all = choices();
  all.at((all.indexOf(document.activeElement) + by) % all.length)?.focus();
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector(":popover-open")) return;
  // Space belongs to the control in focus only if the keyboard put it there.
  const isElsewhere = target.matches(":is(a, button, input, summary, .log):focus-visible:not([data-action])");
  let act;
  if (target.dataset.action && (key === "Enter" || (key === " " && target.matches(".tool:focus-visible")))) {
    act = () => press(target);
  } else if (key === " " && !isElsewhere && byId("roll")) {
    act = () => press(byId("roll"));
  } else if (key in ARROWS && !isElsewhere && choices().length) {
    act = () => step(ARROWS[key]);
  } else if (game.contains(target)) {
    // Letters and digits act only while the game has the focus, as WCAG 2.1.4 asks.
    act = /^[1-4]$/.test(key) ? () => choose(() => choiceFor(key - 1)) : LETTERS[key.toLowerCase()];
  }
  if (!act) return;
  event.preventDefault();
  if (!event.repeat) act();
});

// A control clicked with the mouse lets go of the focus, so that Space still rolls.
byId("panel").addEventListener("click", (event) => {
  if (event.detail && !byId("panel").matches(":popover-open") && event.target.closest("label:has(input), summary")) {
    setTimeout(() => byId("roll")?.focus());
  }
});

/** Put the focus where the next action is, unless the player has taken it elsewhere. */
export function guideFocus() {
  const focused = document.activeElement;
  const hinted = game.querySelector(".hinted");
  if (focused.matches("body, #game, #resigning *, #table :not(.tool:focus-visible)")) {
    const stays = focused.matches(".choice") ? focused : null;
    const next = hinted ?? stays ?? game.querySelector(".choice[data-route]") ?? byId("result") ?? byId("roll");
    next?.focus({ preventScroll: true });
  }
  highlight(hinted ?? game.querySelector(".choice:focus-visible"));
}
