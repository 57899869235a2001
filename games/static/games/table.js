// The page on which a game is played.

// Named here, so that a slow line fetches them together rather than one after another.
import "./actions.js";
import "./auto-roll.js";
import "./avatars.js";
import "./connection.js";
import "./keys.js";
import "./taps.js";
import { showReaction } from "./cards.js";
import * as display from "./display.js";
import { guideFocus } from "./focus.js";
import { announce, showBubble, showTip } from "./narration.js";
import { isOn } from "./preferences.js";

const MESSAGE_SECONDS = 6;

const game = document.getElementById("game");
const banner = document.getElementById("offline");
const usualOfflineText = banner.dataset.offline;

function tipForThisMoment() {
  const { yours, die, moving } = display.shown;
  if (!yours || (!die && isOn("auto_roll"))) return;
  const isOut = game.querySelector(`[data-token^="${moving}-"]:not([transform$="scale(1.3)"])`);
  showTip(die ? "choose" : isOut ? "out" : "roll");
}

function update() {
  tipForThisMoment();
  const { resignQuestion } = display.shown;
  if (resignQuestion) document.getElementById("resign-question").textContent = resignQuestion;
  banner.dataset.offline = display.shown.turn === null ? usualOfflineText : game.dataset.offline;
}

game.addEventListener("shown", () => {
  guideFocus();
  update();
});

game.addEventListener("click", (event) => {
  if (event.target.id !== "skip") return;
  event.preventDefault();
  display.skipToResult();
});

game.addEventListener("reaction", ({ detail: [seat, reaction] }) => {
  if (!isOn("reactions")) return;
  const { name } = game.querySelector(`.yard[data-seat="${seat}"]`).dataset;
  const text = document.querySelector(`#reactions [value="${reaction}"]`).textContent;
  if (showReaction(seat, text)) announce(`${name}: ${text}`);
  else showBubble(`${name}: ${text}`, 3);
});

for (const message of game.querySelectorAll(".message")) setTimeout(() => message.remove(), MESSAGE_SECONDS * 1000);
if (display.shown.turn !== null) guideFocus();
update();
