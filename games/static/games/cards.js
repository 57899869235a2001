// Keeps the seats' cards up to date: whose turn it is, each last die, the standings and reactions.

import { animate } from "./pieces.js";

const REACTION_SECONDS = 4;

const list = document.getElementById("cards");
const cards = [...list.children].sort((one, other) => one.dataset.seat - other.dataset.seat);
// The seat and die of each roll, by its number.
const rolls = [];
const reactionTimers = [];

export function showTurn(seat) {
  cards.forEach((card, index) => {
    if (index === seat) card.setAttribute("aria-current", "true");
    else card.removeAttribute("aria-current");
  });
}

export function showRoll(number, seat, die) {
  rolls[number] = { seat, die };
  showDie(seat, die);
}

function showDie(seat, die = 0) {
  const icon = cards[seat].querySelector(".last-die");
  icon.setAttribute("visibility", die ? "visible" : "hidden");
  icon.setAttribute("aria-label", list.dataset.die.replace("#", die));
  icon.firstChild.setAttribute("href", `#face-${die}`);
}

function showStandings(standings) {
  standings.forEach(([home, percent, leads, place], seat) => {
    const card = cards[seat];
    const homes = card.querySelector(".homes");
    homes.setAttribute("aria-label", list.dataset.homes.replace("#", home));
    [...homes.children].forEach((mark, count) => mark.classList.toggle("is-home", count < home));
    card.querySelector(".way rect").setAttribute("width", `${percent}%`);
    card.querySelector(".place").textContent = place || "";
    card.classList.toggle("leads", leads);
  });
}

/** Bring the cards to a table's script. Rolls that Undo has taken back are forgotten. */
export function show(script) {
  for (const { number, seat, die } of script.steps) rolls[number] = { seat, die };
  rolls.length = script.rolls;
  if (script.die) rolls.push({ seat: script.turn, die: script.die });
  const last = new Map(rolls.filter(Boolean).map(({ seat, die }) => [seat, die]));
  cards.forEach((card, seat) => {
    showDie(seat, last.get(seat));
    card.classList.toggle("away", script.away.includes(seat));
  });
  showTurn(script.turn);
  showStandings(script.standings);
}

/** As a step's token lands. */
export function showStep({ seat, kind, victim, standings }, duration) {
  showStandings(standings);
  if (kind === "capture" || kind === "home") cheer(seat, 1.5 * duration);
  if (kind === "capture" || kind === "lost") wince(victim ?? seat, 1.5 * duration);
}

function cheer(seat, duration) {
  const transform = ["none", "translateY(-20%) scale(1.35) rotate(-10deg)", "scale(1.2) rotate(8deg)", "none"];
  animate(cards[seat].querySelector(".portrait"), { transform }, duration, { easing: "ease-out" });
}

function wince(seat, duration) {
  const transform = [0, -22, 18, -14, 8, 0].map((angle) => `rotate(${angle}deg) scale(${angle ? 0.88 : 1})`);
  animate(cards[seat].querySelector(".portrait"), { transform }, duration);
}

/** False if the cards are not on the screen, as on a phone's end screen. */
export function showReaction(seat, text) {
  if (!list.offsetHeight) return false;
  const bubble = cards[seat].querySelector(".reaction");
  bubble.textContent = text;
  bubble.classList.toggle("emoji", [...text].length === 1);
  clearTimeout(reactionTimers[seat]);
  reactionTimers[seat] = setTimeout(() => (bubble.textContent = ""), REACTION_SECONDS * 1000);
  return true;
}
