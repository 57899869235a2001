// Starts everything on a game's page.

import { handleSheets } from "../site/sheets.js";
import { Actions } from "./actions.js";
import { rollAutomatically } from "./auto-roll.js";
import { offerAvatars } from "./avatars.js";
import { GameConnection } from "./connection.js";
import { Display } from "./display.js";
import { guideFocus } from "./focus.js";
import { handleKeys } from "./keys.js";
import { narrate } from "./narration.js";
import { savePreferences } from "./preferences.js";
import { prepareSound } from "./sound.js";
import { handleTaps } from "./taps.js";

/** `live` tells the board of changes that it did not make: see GameConnection. Returns the display. */
export function startPlaying(live) {
  const game = document.getElementById("game");
  const display = new Display(game);
  const actions = new Actions(game, display, new GameConnection(game, display, live));

  prepareSound();
  handleSheets();
  savePreferences(game);
  offerAvatars(game);
  handleTaps(game, display, actions);
  handleKeys(game, actions);
  rollAutomatically(game, display, actions);
  guideFocus(game, display);
  narrate(game, display);
  return display;
}
