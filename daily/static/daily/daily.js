// A page that shows the daily: the time until the next one, and sharing a result.

import { Countdown } from "../site/countdown.js";
import { offerSharing } from "./share.js";

const two = (number) => String(Math.floor(number)).padStart(2, "0");

class DailyCountdown extends HTMLElement {
  connectedCallback() {
    if (this.countdown) return;
    this.countdown = new Countdown((left) => this.show(left));
    this.countdown.restart(Number(this.dataset.seconds));
  }

  show(left) {
    const turn = this.querySelector("time");
    const local = new Date(turn.dateTime).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
    turn.textContent = this.dataset.local.replace("{time}", local);
    this.querySelector("[role=timer]").textContent = [left / 3600, (left / 60) % 60, left % 60].map(two).join(":");
    this.querySelector(".waiting").hidden = left < 0;
    this.querySelector(".ready").hidden = left >= 0;
  }
}

customElements.define("daily-countdown", DailyCountdown);
offerSharing();
