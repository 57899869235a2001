// Checks a game's rolls against its seed. It uses js-sha256, as crypto.subtle is missing on plain HTTP.

import { FAIR_BELOW } from "../games/die.js";

function roll(seed, message) {
  for (let digest = sha256.hmac.array(seed, message); ; digest = sha256.array(digest)) {
    const byte = digest.find((value) => value < FAIR_BELOW);
    if (byte !== undefined) return (byte % 6) + 1;
  }
}

const byId = (id) => document.getElementById(id);

export function offerDiceCheck() {
  byId("check-dice")?.addEventListener("click", ({ currentTarget }) => check(currentTarget.dataset));
}

function check(dataset) {
  const seed = byId("seed").textContent.match(/../g).map((pair) => parseInt(pair, 16));
  // Where each seat has dice of its own, a roll is named by its seat and that seat's count.
  const counts = [0, 0, 0, 0];
  const nameOf = (number, seat) => (seat ? `${seat}:${counts[seat]++}` : String(number));
  const wrong = [...dataset.rolls].findIndex((die, number) => Number(die) !== roll(seed, nameOf(number, dataset.rollers[number])));
  let fault = wrong >= 0 && dataset.wrongRoll.replace("#", wrong + 1);
  if (sha256.hex(seed) !== byId("commitment").textContent) fault = dataset.wrongSeed;
  byId("dice-checked").className = `note ${fault ? "error" : "success"}`;
  byId("dice-checked").textContent = fault || dataset.holds;
}
