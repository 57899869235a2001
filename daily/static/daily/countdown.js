// The time until the next daily. The server says how long is left, so a wrong clock here does no harm.

const two = (number) => String(Math.floor(number)).padStart(2, "0");

customElements.define(
  "daily-countdown",
  class extends HTMLElement {
    connectedCallback() {
      // Not performance.now(), which stands still while a phone sleeps.
      this.end ??= Date.now() + this.dataset.seconds * 1000;
      this.timer = setInterval(() => this.tick(), 1000);
      this.tick();
    }

    disconnectedCallback() {
      clearInterval(this.timer);
    }

    tick() {
      const turn = this.querySelector("time");
      const style = { hour: "numeric", minute: "2-digit" };
      const local = new Date(turn.dateTime).toLocaleTimeString([], style);
      turn.textContent = this.dataset.local.replace("{time}", local);
      const left = Math.round((this.end - Date.now()) / 1000);
      this.querySelector("[role=timer]").textContent = [left / 3600, (left / 60) % 60, left % 60].map(two).join(":");
      this.querySelector(".waiting").hidden = left < 0;
      this.querySelector(".ready").hidden = left >= 0;
    }
  },
);
