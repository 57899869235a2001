// Steps through a finished game by buttons, slider and keys.

import { showCaptor, showLanding } from "./effects.js";
import { Pieces } from "./pieces.js";
import { rollIn } from "./rolls.js";

const HOP = 60;
const SLIDE = 280;
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** It sends the event "seek" each time that it goes to a step. */
export class Replay extends EventTarget {
  root = document.getElementById("replay");
  slider = document.getElementById("replay-slider");
  script = JSON.parse(this.root.dataset.script);
  pieces = new Pieces(this.root);
  // The number of steps that the board has played.
  position = Number(this.slider.value);

  start() {
    const { slider } = this;
    slider.addEventListener("input", () => this.seek(Number(slider.value)));
    document.addEventListener("click", (event) => {
      const { by, seek: to } = event.target.closest("[data-by], [data-seek]")?.dataset ?? {};
      if (by || to) this.seek(by ? this.position + Number(by) : Number(to));
    });
    addEventListener("keydown", (event) => {
      if (!(event.key in KEYS) || event.altKey || event.metaKey || event.target.matches("input, select")) return;
      event.preventDefault();
      this.seek(this.position + KEYS[event.key]);
    });
    // Going back to the page puts the slider where it was, without an input event.
    addEventListener("pageshow", () => Number(slider.value) !== this.position && this.seek(Number(slider.value)));
    this.seek(this.position);
  }

  async seek(wanted) {
    const { root, pieces } = this;
    const { start, steps } = this.script;
    const target = Math.max(0, Math.min(steps.length, wanted));
    const step = steps[target - 1];
    const isNext = target === this.position + 1;
    for (const animation of root.getAnimations({ subtree: true })) animation.cancel();
    if (isNext) pieces.arrange(steps[this.position - 1] ?? start, 0);
    this.position = this.slider.value = target;
    this.say(step ? `${target}. ${step.text}` : root.dataset.start);
    pieces.showTurn(step?.seat, step && rollIn(step));
    this.dispatchEvent(new Event("seek"));
    if (isNext) await Promise.all(Object.entries(step.walks).map(([id, route]) => pieces.walk(id, route, HOP)));
    if (isNext) showLanding(root.querySelector(".board"), step, SLIDE);
    if (this.position === target) await pieces.arrange(step ?? start, isNext ? SLIDE : 0);
    if (this.position === target && isNext) showCaptor(root.querySelector(".board"), step, SLIDE);
  }

  /** Show the step with this number, counted from 0, with its die rolled and its move not yet made. */
  seekRoll(number, text) {
    const step = this.script.steps[number];
    this.position = number;
    this.seek(number);
    this.say(text);
    this.pieces.showTurn(step.seat, rollIn(step));
  }

  say(text) {
    document.getElementById("replay-said").textContent = text;
    this.slider.setAttribute("aria-valuetext", text);
  }
}
