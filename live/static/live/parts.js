// <live-part>, which shows each change to its part, and then sends the event "drawn".

import { follow } from "./connection.js";

/** The one way in which new markup replaces old. What has not changed stays as it is, with its focus. */
export function morph(element, html, style = "morph") {
  htmx.swap(element, html, { swapStyle: style, swapDelay: 0, settleDelay: 0 }, { contextElement: element });
}

class LivePart extends HTMLElement {
  connectedCallback() {
    if (this.drawnAt) return;
    follow({ token: this.dataset.token, stamp: () => this.dataset.stamp, show: (update) => this.show(update) });
    // On an end screen, its children are still to be added.
    this.drawnAt = Date.now();
    setTimeout(() => this.tellDrawn());
  }

  show({ html, stamp }) {
    morph(this, html, "morph:innerHTML");
    this.dataset.stamp = stamp;
    this.drawnAt = Date.now();
    this.tellDrawn();
  }

  tellDrawn() {
    this.dispatchEvent(new Event("drawn", { bubbles: true }));
  }
}

/** `data-seconds` counts down from when its part was drawn, and `data-waited` counts up. */
function showTimers() {
  for (const timer of document.querySelectorAll("live-part :is([data-seconds], [data-waited])")) {
    const passed = Math.floor((Date.now() - timer.closest("live-part").drawnAt) / 1000);
    const { seconds, waited } = timer.dataset;
    const total = Number(waited) + passed;
    const text = seconds ? `${Math.max(0, seconds - passed)}` : `${Math.floor(total / 60)}:${`${total % 60}`.padStart(2, "0")}`;
    if (timer.textContent !== text) timer.textContent = text;
  }
}

/** Most pages never ask for it, and so never fetch its script. */
async function keepScreenOnIfAsked() {
  const minutes = document.querySelector("[data-stays-on]")?.dataset.staysOn;
  if (!minutes && !document.documentElement.dataset.screen) return;
  const { keepScreenOn, letScreenSleep } = await import("../site/screen_on.js");
  if (minutes) keepScreenOn(Number(minutes));
  else letScreenSleep();
}

export function showParts() {
  document.addEventListener("drawn", keepScreenOnIfAsked);
  Object.assign(Idiomorph.defaults.callbacks, {
    // What the player has opened stays open.
    beforeAttributeUpdated: (name) => name !== "open",
    // A part within a board has its own changes, which are newer than the board's copy.
    beforeNodeMorphed: (node) => !(node instanceof LivePart),
  });
  customElements.define("live-part", LivePart);
  setInterval(showTimers, 250);
  // The second half of a double click would land on whichever button has taken the first one's place.
  addEventListener("click", (event) => event.detail > 1 && event.target.closest("live-part button") && event.preventDefault());
}
