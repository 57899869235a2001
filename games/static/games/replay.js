// Steps through a game by buttons, slider and keys. Each move is told to the page as a "seek" event.

import { showLanding } from "./effects.js";
import { Pieces } from "./pieces.js";

const HOP = 60;
const SLIDE = 280;
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

const root = document.getElementById("replay");
const slider = document.getElementById("replay-slider");
const { start, steps } = JSON.parse(root.dataset.script);
const pieces = new Pieces(root);

/** The number of steps that the board has played. */
export let position = Number(slider.value);

function say(text) {
  document.getElementById("replay-said").textContent = text;
  slider.setAttribute("aria-valuetext", text);
}

export async function seek(wanted) {
  const target = Math.max(0, Math.min(steps.length, wanted));
  const step = steps[target - 1];
  const isNext = target === position + 1;
  for (const animation of root.getAnimations({ subtree: true })) animation.cancel();
  if (isNext) pieces.arrange(steps[position - 1] ?? start, 0);
  position = slider.value = target;
  say(step ? `${target}. ${step.text}` : root.dataset.start);
  pieces.showTurn(step?.seat, step?.die);
  root.dispatchEvent(new Event("seek", { bubbles: true }));
  if (isNext) await Promise.all(Object.entries(step.walks).map(([id, route]) => pieces.walk(id, route, HOP)));
  if (isNext) showLanding(root.querySelector(".board"), step, SLIDE);
  if (position === target) pieces.arrange(step ?? start, isNext ? SLIDE : 0);
}

/** Show the step with this number, counted from 0, with its die rolled and its move not yet made. */
export function seekRoll(number, text) {
  position = number;
  seek(number);
  say(text);
  pieces.showTurn(steps[number].seat, steps[number].die);
}

slider.addEventListener("input", () => seek(Number(slider.value)));

document.addEventListener("click", (event) => {
  const { by, seek: to } = event.target.closest("[data-by], [data-seek]")?.dataset ?? {};
  if (by || to) seek(by ? position + Number(by) : Number(to));
});

addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.altKey || event.metaKey || event.target.matches("input, select")) return;
  event.preventDefault();
  seek(position + KEYS[event.key]);
});

// Going back to the page puts the slider where it was, without an input event.
addEventListener("pageshow", () => Number(slider.value) !== position && seek(Number(slider.value)));
seek(position);
