// The page as it last looked, which is shown while Python starts.

import { findPicture, keepPicture } from "./storage.js";

/** A picture names its release's files, and is in one language. */
const editionOf = (release) => `${release.id} ${document.documentElement.lang}`;

export function showPage(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  document.body.replaceChildren(...page.body.childNodes);
  document.title = page.title || document.title;
}

/** `notice` says why it takes no tap. */
export async function showPicture(id, release, notice) {
  const picture = await findPicture(id);
  if (picture?.edition !== editionOf(release)) return;
  showPage(picture.html);
  document.querySelector("main").classList.add("pictured");
  document.querySelector("main").addEventListener("submit", (event) => event.preventDefault());
  if (document.getElementById("result")) return;
  document.getElementById("table").classList.add("moving");
  document.getElementById("bubble").textContent = notice;
}

export function takePicture(id, release) {
  const copy = document.body.cloneNode(true);
  for (const passing of copy.querySelectorAll("[style], .effect, #announcer > *")) passing.remove();
  for (const notice of copy.querySelectorAll(".notice:not(#slow)")) notice.textContent = "";
  for (const sheet of copy.querySelectorAll("dialog")) sheet.removeAttribute("open");
  copy.querySelector("#game").classList.remove("just-ended", "just-pressed");
  // The game itself is saved, and would say if there were no room.
  keepPicture({ id, edition: editionOf(release), html: copy.innerHTML }).catch(() => {});
}
