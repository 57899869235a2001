// Shares the link, or failing that copies it, or failing that selects it.

import { copied, shared } from "../site/share.js";
import { toast } from "../site/notices.js";

const link = document.getElementById("link");
const copyButton = document.getElementById("copy");
const shareButton = document.getElementById("share");

async function copy() {
  if (await copied(link.value)) return toast(copyButton.dataset.copied);
  link.focus();
  link.setSelectionRange(0, link.value.length);
  toast(copyButton.dataset.selected);
}

async function share() {
  if (!(await shared({ text: shareButton.dataset.text, url: link.value }))) await copy();
}

link.addEventListener("click", () => link.select());
copyButton.addEventListener("click", copy);
shareButton.addEventListener("click", share);
