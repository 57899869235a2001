// Share a result: by the device's own sheet, or else the clipboard, or else as text to select.

import { copied, shared } from "../site/share.js";

document.addEventListener("click", async (event) => {
  const button = event.target.closest("#share");
  if (!button) return;
  const field = document.getElementById("share-text");
  if (await shared({ text: field.value })) return;
  if (await copied(field.value)) {
    document.getElementById("share-label").textContent = button.dataset.copied;
    return;
  }
  document.getElementById("share-by-hand").hidden = false;
  field.focus();
  field.select();
});
