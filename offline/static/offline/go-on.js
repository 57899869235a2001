// When the connection is lost in a game against computers, offers to go on from its position on this device.

import { installed } from "./kept.js";
import { start } from "./starting.js";
import { readTexts } from "./texts.js";

const byId = (id) => document.getElementById(id);
const table = () => JSON.parse(byId("table").dataset.script);

export function offerToGoOn() {
  const template = byId("go-on")?.content;
  if (!template) return;
  const [banner, offer] = [byId("offline"), template.querySelector("form")];
  readTexts(template);

  async function follow() {
    const isReady = await installed();
    const isLost = !banner.hidden && banner.textContent !== banner.dataset.busy;
    if (!(isReady && isLost && table().position)) offer.remove();
    else if (!offer.isConnected) banner.after(offer);
  }

  offer.addEventListener("submit", (event) => {
    event.preventDefault();
    const { position, die } = table();
    start(offer, { position, die: String(die ?? "") });
  });
  new MutationObserver(follow).observe(banner, { attributeFilter: ["hidden"], childList: true });
  follow();
}
