// On a game's page: keeps a player present from when they take a place, or leave, until the end screen shows.
// The board may go on showing computers' moves for minutes after the game has ended and the next round has begun.

import { Wait } from "../lobby/waiting.js";
import { keepScreenOn } from "../site/screen_on.js";

const EVERY = 5000;

const game = document.getElementById("game");
let wait = null;

function update() {
  if (game.matches(".finished")) {
    if (wait) wait.hasStopped = true;
  } else if (game.matches(".only-watching") && !wait) {
    wait = new Wait(document.getElementById("tournament-watching"), document.getElementById("play"), EVERY, () => ({}));
  }
}

// From the start, so that a tap on Roll is the gesture that Safari asks for.
keepScreenOn();
new MutationObserver(update).observe(game, { attributeFilter: ["class"] });
update();
