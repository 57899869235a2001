// Shares a link or a text. Without the device's share sheet it is copied, and without the clipboard it is selected.

import { toast } from "./notices.js";

/** Says whether it worked, as does `copied`. */
export async function shared(what) {
  try {
    await navigator.share(what);
    return true;
  } catch (error) {
    // Closing the sheet is the player's choice, not a failure.
    return error.name === "AbortError";
  }
}

export async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Resolves with what to tell the player, which is `texts.copied` or `texts.selected`. */
export async function copyField(field, texts) {
  if (await copied(field.value)) return texts.copied;
  field.closest("details")?.setAttribute("open", "");
  field.focus();
  field.setSelectionRange(0, field.value.length);
  return texts.selected;
}

/** `texts.text` goes with the link. */
export async function shareLink(field, texts) {
  if (!(await shared({ text: texts.text, url: field.value }))) toast(await copyField(field, texts));
}

/** For a page that invites people, with its #link and the buttons #share and #copy. */
export function offerInvitation() {
  document.addEventListener("click", invite);
}

async function invite({ target }) {
  const [link, copy] = ["link", "copy"].map((id) => document.getElementById(id));
  if (target === link) link.select();
  else if (target === copy) toast(await copyField(link, copy.dataset));
  else if (target.id === "share") shareLink(link, { ...copy.dataset, ...target.dataset });
}
