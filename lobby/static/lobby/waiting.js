// Asks the server how a wait stands, shows its answer, and goes where it says.

import { fields, isBackingOff, request } from "../site/network.js";
import { toastFailure } from "../site/notices.js";

const NOTHING_TO_WAIT_FOR = 204;

// Once a form is sent, its own answer says where to go.
const isSending = () => document.documentElement.classList.contains("sending");

function leavesByLink({ target, defaultPrevented, ctrlKey, metaKey, shiftKey, altKey }) {
  const link = target.closest("a[href]:not([href^='#'], [target], [download])");
  return link && !(defaultPrevented || ctrlKey || metaKey || shiftKey || altKey);
}

export class Wait {
  isAsking = false;
  askAgain = false;
  hasStopped = false;
  sentForm = null;

  /** `root` has the addresses in data-poll and, if any, data-away. `extra` gives each request's further fields. */
  constructor(root, form, milliseconds, extra) {
    Object.assign(this, { root, form, milliseconds, extra });
    document.addEventListener("visibilitychange", () => (document.hidden ? this.stepAway() : this.ask()));
    addEventListener("pagehide", () => this.stepAway({ gone: "" }));
    // Another form leads away from here, and on a slow line that is long before the page goes.
    addEventListener("submit", ({ target, defaultPrevented }) => {
      if (defaultPrevented) return;
      this.sentForm = target;
      this.stepAway({ gone: "" });
    });
    // So does a link.
    addEventListener("click", (event) => leavesByLink(event) && this.stepAway({ gone: "" }));
    this.ask();
  }

  /** Tell the server at once that nobody is here, so that it starts no game. */
  stepAway(values) {
    if (!this.root.dataset.away || this.hasStopped || (isSending() && this.sentForm === this.form)) return;
    navigator.sendBeacon(this.root.dataset.away, fields(this.form, values));
  }

  /** Ask now, or as soon as the last request is answered, and then again at each interval. */
  async ask() {
    this.askAgain = this.isAsking;
    if (this.isAsking || this.hasStopped) return;
    clearTimeout(this.timer);
    this.isAsking = true;
    if (!isSending() && !isBackingOff()) this.show(await request(this.root.dataset.poll, fields(this.form, this.extra())));
    this.isAsking = false;
    this.timer = setTimeout(() => this.ask(), this.askAgain ? 0 : this.milliseconds);
  }

  show({ ok, status, headers, text }) {
    if (isSending() || isBackingOff()) return;
    if (!ok) {
      toastFailure(status, text);
    } else if (status === NOTHING_TO_WAIT_FOR) {
      this.hasStopped = true;
    } else if (headers.get("Content-Type") === "application/json") {
      this.hasStopped = true;
      // Replacing this page keeps Back from leading into the wait again.
      location.replace(JSON.parse(text).go);
    } else {
      // What the player has opened stays open.
      const callbacks = { beforeAttributeUpdated: (name) => name !== "open" };
      // The answer holds one or more parts, each for the element with its id.
      for (const part of new DOMParser().parseFromString(text, "text/html").querySelectorAll("body > *")) {
        Idiomorph.morph(document.getElementById(part.id), part.outerHTML, { callbacks });
      }
      this.root.dispatchEvent(new Event("updated"));
    }
  }
}

/** The second half of a double click would land on whichever button has taken the first one's place. */
export function ignoreSecondClicks(root) {
  root.addEventListener("click", (event) => event.detail > 1 && event.target.closest("button") && event.preventDefault());
}
