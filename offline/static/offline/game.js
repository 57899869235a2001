// The page of a game on this device.

import { startPlaying } from "../games/playing.js";
import { sendBy } from "../site/network.js";
import { Device } from "./device.js";
import { hold } from "./kept.js";
import { showPage, showPicture, takePicture } from "./picture.js";
import { Python } from "./python.js";
import { handleRecords } from "./records.js";
import { handleStarts } from "./starting.js";
import { deleteGame, findGame } from "./storage.js";
import { readTexts, whatWentWrong } from "./texts.js";

const id = location.pathname.split("/").at(-2);
const ownPage = [...document.body.childNodes];
const [opening, notOpened] = ["opening", "not-opened"].map((each) => document.getElementById(each));

function giveUp(reason) {
  const sentence = notOpened.querySelector("p");
  document.body.replaceChildren(...ownPage);
  sentence.textContent = reason ?? sentence.dataset.missing;
  [opening.hidden, notOpened.hidden] = [true, false];
}

async function open() {
  const [release, game] = await Promise.all([hold(), findGame(id)]);
  if (!game || !release) return giveUp();
  await showPicture(id, release, opening.textContent.trim());
  const device = new Device(id, new Python(release));
  const { html, refusal } = await device.ask("page");
  if (refusal) return deleteGame(id).then(() => giveUp(refusal));
  showPage(html);
  sendBy((address, options) => device.fetch(address, options));
  const display = startPlaying(device);
  display.addEventListener("shown", () => takePicture(id, release));
  takePicture(id, release);
}

readTexts();
handleStarts();
handleRecords(() => id);
open().catch((error) => giveUp(whatWentWrong(error)));
// Meanwhile a new release may have taken this page's files away.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
