// Shares the link, or failing that copies it, or failing that selects it.

import { toast } from "../site/toast.js";

const link = document.getElementById("link");
const copyButton = document.getElementById("copy");
const shareButton = document.getElementById("share");

async function copy() {
  try {
    await navigator.clipboard.writeText(link.value);
    toast(copyButton.dataset.copied);
  } catch {
    link.focus();
    link.setSelectionRange(0, link.value.length);
    toast(copyButton.dataset.selected);
  }
}

async function share() {
  try {
    await navigator.share({ text: shareButton.dataset.text, url: link.value });
  } catch (error) {
    if (error.name !== "AbortError") await copy();
  }
}

link.addEventListener("click", () => link.select());
copyButton.addEventListener("click", copy);
shareButton.addEventListener("click", share);
