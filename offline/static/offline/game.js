// The page of a game on this device.

import { hold } from "./kept.js";
import { showPicture } from "./picture.js";
import { Python } from "./python.js";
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
  // Python takes longest, and the board's own scripts can arrive meanwhile.
  const python = new Python(release);
  addEventListener("pagehide", () => python.stop());
  await showPicture(id, release, opening.textContent.trim());
  const { play } = await import("./playing.js");
  const refusal = await play(id, release, python);
  if (!refusal) return;
  await deleteGame(id);
  giveUp(refusal);
}

readTexts();
open().catch((error) => giveUp(whatWentWrong(error)));
// Meanwhile a new release may have taken this page's files away.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
