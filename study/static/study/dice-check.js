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
  const fold = byId("dice");
  const checkIfOpen = () => fold.open && byId("seed") && check(fold.dataset);
  fold.addEventListener("toggle", checkIfOpen);
  // On a slow line it may have been opened before this script came.
  checkIfOpen();
}

function check(dataset) {
  const seed = byId("seed").textContent.match(/../g).map((pair) => parseInt(pair, 16));
  // Where each seat has dice of its own, a die is named by its seat and that seat's count.
  const counts = {};
  const nameOf = (number, seat) => (seat ? `${seat}:${(counts[seat] = (counts[seat] ?? -1) + 1)}` : String(number));
  // A roll's dice may be played in any order.
  let left = [];
  const wrong = [...dataset.rolls].findIndex((die, number) => {
    const seat = dataset.rollers[number];
    // A seat that finishes loses the die that is left.
    if (!left.length || seat !== dataset.rollers[number - 1]) {
      left = Array.from({ length: dataset.dice }, () => roll(seed, nameOf(number, seat)));
    }
    const index = left.indexOf(Number(die));
    left.splice(index, 1);
    return index < 0;
  });
  let fault = wrong >= 0 && dataset.wrongRoll.replace("#", wrong + 1);
  if (sha256.hex(seed) !== byId("commitment").textContent) fault = dataset.wrongSeed;
  byId("dice-checked").className = `note ${fault ? "error" : "success"}`;
  byId("dice-checked").textContent = fault || dataset.holds;
}
