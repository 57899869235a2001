// Share a result: by the device's own sheet, or else the clipboard, or else as text to select.

async function shared(text) {
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    // Closing the sheet is the player's choice, not a failure.
    return error.name === "AbortError";
  }
}

async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("#share");
  if (!button) return;
  const field = document.getElementById("share-text");
  if (await shared(field.value)) return;
  if (await copied(field.value)) {
    document.getElementById("share-label").textContent = button.dataset.copied;
    return;
  }
  document.getElementById("share-by-hand").hidden = false;
  field.focus();
  field.select();
});
