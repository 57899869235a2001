// Shows the duel's clock. The server keeps the real one.

import { play } from "./sound.js";

const LOW_SECONDS = 10;
let deadline = null;
let yours = false;

export function restart(seconds, isYours) {
  deadline = seconds === null ? null : Date.now() + seconds * 1000;
  yours = isYours;
  tick();
}

export function tick() {
  const clock = document.getElementById("clock");
  if (!clock || deadline === null) return;
  const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  if (clock.textContent === String(left)) return;
  clock.textContent = left;
  clock.classList.toggle("low", left <= LOW_SECONDS);
  if (yours && left === LOW_SECONDS) play("turn");
}

if (document.getElementById("clock")) setInterval(tick, 250);
