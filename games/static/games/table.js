// The page on which a game is played.

import { guideFocus } from "./controls.js";
import { bubble, coach } from "./narration.js";
import { isOn } from "./preferences.js";
import * as stage from "./stage.js";

const game = document.getElementById("game");

function teach() {
  const { yours, die, turn } = stage.shown;
  if (!yours) return;
  const isOut = game.querySelector(`[data-token^="${turn}-"]:not([transform$="scale(1.3)"])`);
  coach(die ? "choose" : isOut ? "out" : "roll");
}

game.addEventListener("shown", () => {
  guideFocus();
  teach();
});

document.body.addEventListener("aside", ({ detail: [kind, seat, reaction] }) => {
  if (kind !== "reaction" || !isOn("reactions")) return;
  const { name } = game.querySelector(`.yard[data-seat="${seat}"]`).dataset;
  bubble(`${name}: ${document.querySelector(`#reactions [value="${reaction}"]`).textContent}`, 3);
});

if (stage.shown.turn !== null) guideFocus();
teach();
