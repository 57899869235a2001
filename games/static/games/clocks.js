// Shows how long a turn may last. The server keeps the real time.

import { Countdown } from "../site/countdown.js";
import { play } from "./sound.js";

const LOW_SECONDS = 10;

export class Clocks {
  clock = document.getElementById("clock");
  isYours = false;
  turn = new Countdown((left) => this.showClock(left));
  cover = new Countdown(offerCover);

  restart(table) {
    this.isYours = table.yours;
    // It is on the card of the seat that it runs for.
    if (this.clock) document.querySelector(`.seat-card[data-seat="${table.turn}"] .way`)?.after(this.clock);
    this.turn.restart(table.clock);
    this.cover.restart(table.coverIn);
  }

  showClock(left) {
    if (!this.clock) return;
    this.clock.textContent = left === null ? "" : Math.max(0, left);
    this.clock.classList.toggle("low", left <= LOW_SECONDS);
    if (this.isYours && left === LOW_SECONDS) play("turn");
  }
}

/** With no clock, a computer may play for someone who has kept the others waiting. */
function offerCover(left) {
  const button = document.getElementById("cover");
  if (button) button.hidden = left === null || left > 0;
}
