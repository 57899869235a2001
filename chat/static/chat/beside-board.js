// A chat on a game's page. Where it does not fit, it opens by a button, and the board makes room for it.

import { showFor } from "../site/notices.js";
import { startChat } from "./chat.js";

const PREVIEW = { seconds: 4, characters: 60 };

// Here it is always open. beside-board.css has this query too.
const ROOMY = matchMedia("(orientation: landscape) and (min-width: 62.5em) and (min-height: 40em)");

const byId = (id) => document.getElementById(id);
const toggle = byId("chat-toggle");
const isShown = () => byId("chat").offsetParent !== null;

function setOpen(isOpen) {
  document.documentElement.classList.toggle("chatting", isOpen);
  toggle.setAttribute("aria-expanded", isOpen);
}

function preview(said) {
  const letters = [...said];
  showFor(PREVIEW.seconds, byId("bubble"), letters.length > PREVIEW.characters ? `${letters.slice(0, PREVIEW.characters).join("")}…` : said);
}

startChat({
  onUnread(label, isMuted) {
    const count = toggle.querySelector(".unread-count");
    count.hidden = label === "0" || isMuted;
    count.querySelector("bdi").textContent = label;
  },
  onMessage: (said) => isShown() || preview(said),
});

ROOMY.addEventListener("change", () => setOpen(false));
toggle.disabled = false;
toggle.addEventListener("click", ({ detail }) => {
  // The second half of a double tap.
  if (detail > 1) return;
  setOpen(!isShown());
  // A phone's keyboard would hide the messages that the player has come to read.
  if (isShown() && (!detail || matchMedia("(hover: hover)").matches)) byId("chat-text").focus();
});

byId("chat").addEventListener("keydown", ({ key, isComposing }) => {
  if (key !== "Escape" || isComposing) return;
  setOpen(false);
  byId("game").focus({ preventScroll: true });
});
