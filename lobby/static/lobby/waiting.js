// Asks the server once a second how the wait stands, shows its answer, and goes where it says.

import { fields, isBackingOff, request } from "../site/network.js";
import { toastFailure } from "../site/notices.js";

const EVERY = 1000;

const waiting = document.getElementById("waiting");
const form = document.getElementById("act");

// Once a form is sent, its own answer says where to go.
const isSending = () => document.documentElement.classList.contains("sending");

/** Tell the server at once that nobody is here, so that it starts no duel. */
export function stepAway() {
  navigator.sendBeacon(waiting.dataset.away, fields(form));
}

/** `extra` gives each request's further fields. `shown` gets each new state, and returns false to stop. */
export function wait({ extra = () => ({}), shown }) {
  /** Resolves with false when there is nothing more to wait for. */
  async function ask() {
    const { ok, status, headers, text } = await request(waiting.dataset.poll, fields(form, extra()));
    if (isSending() || isBackingOff()) return true;
    if (!ok) {
      toastFailure(status, text);
      return true;
    }
    if (headers.get("Content-Type") === "application/json") {
      // Replacing this page keeps Back from leading into the wait again.
      location.replace(JSON.parse(text).go);
      return false;
    }
    Idiomorph.morph(document.getElementById("state"), text.trim());
    return shown(document.getElementById("state"));
  }

  async function poll() {
    const began = Date.now();
    if (!isSending() && !isBackingOff() && (await ask()) === false) return;
    setTimeout(poll, EVERY - (Date.now() - began));
  }

  addEventListener("pagehide", () => isSending() || stepAway());
  poll();
}
