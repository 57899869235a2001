// Talks to the server: posts actions, and hands each new table to the display.

import { pageId } from "../live/connection.js";
import { fields, request } from "../site/network.js";
import { toastFailure } from "../site/notices.js";
import { showReaction } from "./narration.js";

export class GameConnection {
  isPosting = false;
  // Tables that came while an action was on its way. Its answer has the steps that lead to them.
  held = [];
  // After a gap in contact the site may have been restored from a backup, so that even an equal version differs.
  hadGap = false;

  /** `live` has the `follow` and `catchUp` of live/connection.js, or offline those of the device. */
  constructor(game, display, live) {
    Object.assign(this, { display, live });
    // What `display.latest` was when the server was last told what the page has.
    this.latestWhenAsked = display.latest;
    live.follow({
      token: game.dataset.live,
      stamp: () => this.stamp(),
      show: ({ html, message }) => (message ? showReaction(display.cards, ...message.split(" ")) : this.receive(html)),
      onGap: () => (this.hadGap = true),
    });
  }

  stamp() {
    this.latestWhenAsked = this.display.latest;
    return `${this.display.latest.version}${this.hadGap ? "?" : ""}`;
  }

  receive(html) {
    this.hadGap = false;
    if (this.isPosting) this.held.push(html);
    else this.display.receive(html, this.latestWhenAsked);
  }

  /** Resolves with the table in the answer, if there is one. */
  async post(action, values) {
    const { display } = this;
    const latestBefore = display.latest;
    const body = fields(document.getElementById("play"), { ...values, version: display.shown.version, page: pageId });
    this.isPosting = true;
    const { ok, status, text } = await request(`${action}/`, body);
    const table = ok ? display.receive(text, latestBefore) : null;
    this.isPosting = false;
    for (const html of this.held.splice(0)) if (ok) display.receive(html, null);
    if (!ok) {
      toastFailure(status, text);
      // The action may have got through, and the server does not send a page what its own answer holds.
      this.hadGap = true;
      this.live.catchUp();
    }
    display.putBack();
    return table;
  }
}
