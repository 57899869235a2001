// Shows the clock, on the card of the seat that it runs for. The server keeps the real one.

import { play } from "./sound.js";

const LOW_SECONDS = 10;

const clock = document.getElementById("clock");
let deadline = null;
let isYours = false;

export function restart({ clock: seconds, turn, yours }) {
  if (!clock) return;
  deadline = seconds === null ? null : Date.now() + seconds * 1000;
  isYours = yours;
  document.querySelector(`.seat-card[data-seat="${turn}"] .way`)?.after(clock);
  tick();
}

function tick() {
  const left = deadline === null ? "" : Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  if (clock.textContent === String(left)) return;
  clock.textContent = left;
  clock.classList.toggle("low", left <= LOW_SECONDS);
  if (isYours && left === LOW_SECONDS) play("turn");
}

if (clock) setInterval(tick, 250);
