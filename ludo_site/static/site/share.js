// The device's share sheet and the clipboard. Either may be missing, so each says whether it worked.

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
