// The switch for this device's alerts, in Settings or in a page's offer. Permission is asked only after a tap.

import { request } from "../site/network.js";
import { toast } from "../site/notices.js";
import { obstacle, repair, subscribe, unsubscribe } from "./push.js";

const card = document.getElementById("alerts");
const { endpoint, decline, turnedOn } = card.dataset;
const isOffer = "offer" in card.dataset;
let isBusy = false;

/** "on", "off", "blocked", "failed", or an obstacle. */
function show(state) {
  document.documentElement.dataset.alerts = state;
  const hadFocus = card.contains(document.activeElement);
  for (const part of card.querySelectorAll("[data-states]")) part.hidden = !part.dataset.states.split(" ").includes(state);
  card.querySelector("[data-troubles]").hidden = ["on", "off"].includes(state);
  if (isOffer) card.hidden = state === "on";
  if (hadFocus) card.querySelector("button:not([hidden])")?.focus();
}

const stopOffering = () => request(decline, new URLSearchParams({ csrfmiddlewaretoken: csrfToken() }));

const TURNS = {
  async on() {
    const permission = await Notification.requestPermission();
    if (permission !== "granted") return show(permission === "denied" ? "blocked" : "off");
    try {
      await subscribe();
    } catch (error) {
      show("failed");
      throw error;
    }
    show("on");
    if (isOffer) toast(turnedOn);
  },
  async off() {
    await unsubscribe();
    show("off");
    stopOffering();
  },
  async down() {
    card.hidden = true;
    stopOffering();
  },
};

card.addEventListener("click", async ({ target, detail: taps }) => {
  const { turn } = target.dataset;
  // The second tap of a double tap may land on the opposite button.
  if (!turn || taps > 1 || (isBusy && turn !== "down")) return;
  isBusy = true;
  target.setAttribute("aria-disabled", "true");
  await TURNS[turn]().catch(({ detail }) => (detail || turn === "off") && toast(detail));
  target.removeAttribute("aria-disabled");
  isBusy = false;
});

if (obstacle()) show(obstacle());
else if (Notification.permission === "denied") show("blocked");
else if (!endpoint || Notification.permission !== "granted") show("off");
else repair(endpoint).catch(() => show("failed"));
