// The sheet that shares a result. Without the device's share sheet and clipboard, the picture can still be saved
// and the text selected.

import { copied, shared } from "../site/share.js";
import { draw } from "./picture.js";

// The second half of a double tap on Share would land on one of the sheet's buttons.
const DOUBLE_TAP = 400;

const byId = (id) => document.getElementById(id);
let openedAt = -Infinity;
let files = [];

function say(what) {
  byId("share-note").textContent = byId("share-note").dataset[what];
}

async function showPicture() {
  const save = byId("save-picture");
  const picture = await draw(JSON.parse(byId("share-text").dataset.picture), byId("sharing").dataset.faces.split(" "));
  files = [new File([picture], save.download, { type: picture.type })];
  URL.revokeObjectURL(save.href);
  byId("share-picture").src = save.href = URL.createObjectURL(picture);
  save.hidden = false;
  byId("send-picture").hidden = !navigator.canShare?.({ files });
}

async function copyText() {
  const field = byId("share-text");
  if (await copied(field.value)) return say("copied");
  field.focus();
  field.select();
  say("selected");
}

const BUTTONS = {
  share({ timeStamp }) {
    openedAt = timeStamp;
    byId("send-text").hidden = !navigator.share;
    byId("sharing").showModal();
    byId("sharing").focus();
    showPicture();
  },
  "share-close": () => byId("sharing").close(),
  "copy-text": copyText,
  "send-text": async () => (await shared({ text: byId("share-text").value })) || copyText(),
  "send-picture": async () => (await shared({ files, text: byId("share-text").value })) || say("unsent"),
};

document.addEventListener("click", (event) => {
  if (event.detail && event.timeStamp - openedAt < DOUBLE_TAP) event.preventDefault();
  else BUTTONS[event.target.id]?.(event);
});

// The accuracy may arrive while the sheet is open.
document.addEventListener("htmx:oobAfterSwap", () => byId("sharing")?.open && showPicture());
