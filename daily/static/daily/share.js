// The sheet that shares a result. Without the device's share sheet and clipboard, the picture can still be saved
// and the text selected.

import { copyField, shared } from "../site/share.js";
import { closeSheets, handleSheets, openSheet } from "../site/sheets.js";
import { draw } from "./picture.js";

const BUTTONS = { share: open, "share-close": closeSheets, "copy-text": copyText, "send-text": sendText, "send-picture": sendPicture };

const byId = (id) => document.getElementById(id);
let files = [];
// What the picture was last drawn from.
let drawn = null;

export function offerSharing() {
  handleSheets();
  document.addEventListener("click", (event) => BUTTONS[event.target.id]?.(event));
  // The accuracy may arrive while the sheet is open.
  document.addEventListener("htmx:oobAfterSwap", () => byId("sharing")?.open && showPicture());
}

function open(click) {
  byId("send-text").hidden = !navigator.share;
  openSheet(byId("sharing"), click);
  showPicture();
}

async function showPicture() {
  const save = byId("save-picture");
  const described = byId("share-text").dataset.picture;
  // Drawing it again would break a download that has just begun.
  if (described !== drawn) {
    const picture = await draw(JSON.parse(described), byId("sharing").dataset.faces.split(" "));
    drawn = described;
    files = [new File([picture], save.download, { type: picture.type })];
    URL.revokeObjectURL(save.href);
    byId("share-picture").src = save.href = URL.createObjectURL(picture);
  }
  save.hidden = false;
  byId("send-picture").hidden = !navigator.canShare?.({ files });
}

async function copyText() {
  const note = byId("share-note");
  note.textContent = await copyField(byId("share-text"), note.dataset);
}

async function sendText() {
  if (!(await shared({ text: byId("share-text").value }))) await copyText();
}

async function sendPicture() {
  const note = byId("share-note");
  if (!(await shared({ files, text: byId("share-text").value }))) note.textContent = note.dataset.unsent;
}
