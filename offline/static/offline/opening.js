// Opens a game on this device, in a page that has the content of templates/offline/game.html.

import { hold } from "./kept.js";
import { showPicture } from "./picture.js";
import { Python } from "./python.js";
import { deleteGame, findGame } from "./storage.js";
import { whatWentWrong } from "./texts.js";

let starting;
let shownPath = location.pathname;

/** Resolves with the release and its Python, which has begun to start, or with neither if there is no download. */
export function startPython() {
  return (starting ??= hold().then((release) => {
    const python = release && new Python(release);
    addEventListener("pagehide", () => python?.stop());
    // Meanwhile a new release may have taken this page's files away.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    // A game that took over a page shares a document with it, so Back and Forward between the two load nothing.
    addEventListener("popstate", () => location.pathname === shownPath || location.reload());
    return { release, python };
  }));
}

export async function openGame(id) {
  shownPath = location.pathname;
  const ownPage = [...document.body.childNodes];
  const [opening, notOpened] = ["opening", "not-opened"].map((each) => document.getElementById(each));

  function giveUp(reason) {
    const sentence = notOpened.querySelector("p");
    document.body.replaceChildren(...ownPage);
    sentence.textContent = reason ?? sentence.dataset.missing;
    [opening.hidden, notOpened.hidden] = [true, false];
  }

  try {
    const [{ release, python }, game] = await Promise.all([startPython(), findGame(id)]);
    if (!game || !release) return giveUp();
    await showPicture(id, release, opening.textContent.trim());
    // Python takes longest, and the board's own scripts can arrive meanwhile.
    const { play } = await import("./playing.js");
    const refusal = await play(id, release, python);
    if (!refusal) return;
    await deleteGame(id);
    giveUp(refusal);
  } catch (error) {
    giveUp(whatWentWrong(error));
  }
}
