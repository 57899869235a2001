// Keeps the seats' cards up to date: whose turn it is, the standings and reactions.

import { showFor } from "../site/notices.js";
import { animate } from "./pieces.js";

const REACTION_SECONDS = 4;

export class Cards {
  constructor(list) {
    this.list = list;
    this.cards = [...list.children].sort((one, other) => one.dataset.seat - other.dataset.seat);
  }

  /** Bring the cards to a table. */
  show(table) {
    this.cards.forEach((card, seat) => card.classList.toggle("away", table.away.includes(seat)));
    this.showTurn(table.turn);
    this.showStandings(table.standings);
  }

  showTurn(seat) {
    this.cards.forEach((card, index) => {
      if (index === seat) card.setAttribute("aria-current", "true");
      else card.removeAttribute("aria-current");
    });
  }

  /** As a step's token lands. */
  showStep({ seat, kind, victim, standings }, duration) {
    this.showStandings(standings);
    if (kind === "capture" || kind === "home") cheer(this.cards[seat], 1.5 * duration);
    if (kind === "capture" || kind === "lost") wince(this.cards[victim ?? seat], 1.5 * duration);
  }

  /** False if the cards are not on the screen, as on a phone's end screen. */
  showReaction(seat, text) {
    if (!this.list.offsetHeight) return false;
    const bubble = this.cards[seat].querySelector(".reaction");
    bubble.classList.toggle("emoji", [...text].length === 1);
    showFor(REACTION_SECONDS, bubble, text);
    return true;
  }

  showStandings(standings) {
    standings.forEach(([home, percent, leads, place], seat) => {
      const card = this.cards[seat];
      const homes = card.querySelector(".homes");
      homes.setAttribute("aria-label", this.list.dataset.homes.replace("#", home));
      [...homes.children].forEach((mark, count) => mark.classList.toggle("is-home", count < home));
      card.querySelector(".way rect").setAttribute("width", `${percent}%`);
      card.querySelector(".place").textContent = place || "";
      card.classList.toggle("leads", leads);
    });
  }
}

function cheer(card, duration) {
  const transform = ["none", "translateY(-20%) scale(1.35) rotate(-10deg)", "scale(1.2) rotate(8deg)", "none"];
  animate(card.querySelector(".portrait"), { transform }, duration, { easing: "ease-out" });
}

function wince(card, duration) {
  const transform = [0, -22, 18, -14, 8, 0].map((angle) => `rotate(${angle}deg) scale(${angle ? 0.88 : 1})`);
  animate(card.querySelector(".portrait"), { transform }, duration);
}
