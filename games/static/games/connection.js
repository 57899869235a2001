// Talks to the server: posts actions, and hands each new table to the display.

import { catchUp, follow, pageId } from "../live/connection.js";
import { fields, request } from "../site/network.js";
import { toastFailure } from "../site/notices.js";
import * as display from "./display.js";

const game = document.getElementById("game");
// After a gap in contact the site may have been restored from a backup, so that even an equal version differs.
let hadGap = false;
// What `display.latest` was when the server was last told what the page has.
let latestWhenAsked = display.latest;
// Tables that came while an action was on its way. Its answer has the steps that lead to them.
const held = [];

export let isPosting = false;

follow({
  token: game.dataset.live,
  stamp() {
    latestWhenAsked = display.latest;
    return `${display.latest.version}${hadGap ? "?" : ""}`;
  },
  show({ html, message }) {
    if (message) return game.dispatchEvent(new CustomEvent("reaction", { detail: message.split(" ") }));
    hadGap = false;
    if (isPosting) held.push(html);
    else display.receive(html, latestWhenAsked);
  },
  onGap: () => (hadGap = true),
});

/** Resolves with the script of the table in the answer, if there is one. */
export async function post(action, values) {
  isPosting = true;
  const latestBefore = display.latest;
  const { ok, status, text } = await request(`${action}/`, fields(document.getElementById("play"), { ...values, page: pageId }));
  const script = ok ? display.receive(text, latestBefore) : null;
  isPosting = false;
  for (const html of held.splice(0)) if (ok) display.receive(html, null);
  if (!ok) {
    toastFailure(status, text);
    // The action may have got through, and the server does not send a page what its own answer holds.
    hadGap = true;
    catchUp();
  }
  display.putBack();
  return script;
}
