// Plays a game on this device, on the site's own board.

import { startPlaying } from "../games/playing.js";
import { sendBy } from "../site/network.js";
import { Device } from "./device.js";
import { showPage, takePicture } from "./picture.js";
import { handleRecords } from "./records.js";
import { handleStarts } from "./starting.js";

/** Resolves with why the game cannot start, if it cannot. */
export async function play(id, release, python) {
  handleStarts("#result");
  handleRecords(() => id);
  const device = new Device(id, python);
  const { html, refusal } = await device.ask("page");
  if (refusal) return refusal;
  showPage(html);
  sendBy((address, options) => device.fetch(address, options));
  startPlaying(device).addEventListener("shown", () => takePicture(id, release));
  takePicture(id, release);
}
