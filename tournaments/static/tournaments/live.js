// Keeps a tournament's page or end screen up to date, keeps its player present, and takes them to their seat.
// It asks even while the tab is hidden: someone who waits a whole round in another tab still wants their game.

import { ignoreSecondClicks, Wait } from "../lobby/waiting.js";
import { keepScreenOn, letScreenSleep } from "../site/screen_on.js";
import { showTimes } from "./times.js";

customElements.define(
  "live-tournament",
  class extends HTMLElement {
    connectedCallback() {
      // An end screen arrives with its children still to be added.
      this.started ??= setTimeout(() => this.start());
    }

    start() {
      const next = () => this.querySelector("#next").dataset;
      this.draw();
      if ("staysOn" in next()) keepScreenOn();
      if (next().every === "0") return;
      const stamp = () => ({ stamp: this.querySelector("#results")?.dataset.stamp });
      const wait = new Wait(this, this.querySelector("#poll"), next().every * 1000, stamp);
      this.addEventListener("updated", () => {
        Object.assign(wait, { milliseconds: next().every * 1000, hasStopped: next().every === "0" });
        this.draw();
      });
      setInterval(() => this.countDown(), 250);
      ignoreSecondClicks(this);
    }

    draw() {
      this.drawnAt = Date.now();
      if (!("staysOn" in this.querySelector("#next").dataset)) letScreenSleep();
      showTimes(this);
      this.scrollToRound();
    }

    countDown() {
      const passed = Math.floor((Date.now() - this.drawnAt) / 1000);
      for (const timer of this.querySelectorAll("[data-seconds]")) {
        timer.textContent = Math.max(0, timer.dataset.seconds - passed);
      }
    }

    /** As each round of a wide bracket begins, bring it to the middle. */
    scrollToRound() {
      const round = this.querySelector(".bracket .current") ?? this.querySelector(".bracket > :last-child");
      const name = round?.querySelector("h3").textContent;
      if (name === this.roundInView) return;
      this.roundInView = name;
      const middle = (element) => element.getBoundingClientRect().left + element.offsetWidth / 2;
      round.parentElement.scrollBy(middle(round) - middle(round.parentElement), 0);
    }
  },
);
