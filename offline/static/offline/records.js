// A finished game's record: sending it for its review, and saving it as a file.

import { request } from "../site/network.js";
import { toast, toastFailure } from "../site/notices.js";
import { findGame } from "./storage.js";
import { texts, whatWentWrong } from "./texts.js";

const fileOf = ({ id, record }) => new File([JSON.stringify(record)], `ludo-${id.slice(0, 12)}.json`, { type: "application/json" });

async function send(game) {
  // This also gets the CSRF cookie.
  let answer = await request("/offline/status/");
  if (answer.ok) {
    const body = new FormData();
    const fields = [["record", fileOf(game)], ["key", game.id], ["csrfmiddlewaretoken", window.csrfToken()], ...game.players];
    for (const [name, value] of fields) body.append(name, value);
    answer = await request("/offline/records/", body);
  }
  if (answer.ok) location.assign(answer.text);
  else if (answer.status === 0 || answer.status >= 500) toast(texts.unreachable);
  else toastFailure(answer.status, answer.text);
}

function save(game) {
  const file = fileOf(game);
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}

/** `idOf` gives the game that a button is for, and `options` are the listener's. */
export function handleRecords(idOf, options) {
  document.addEventListener("click", use, options);

  async function use({ target, detail }) {
    const button = target.closest("[data-sends-record], [data-saves-record]");
    if (!button || detail > 1 || button.hasAttribute("aria-disabled")) return;
    button.setAttribute("aria-disabled", "true");
    try {
      await ("sendsRecord" in button.dataset ? send : save)(await findGame(idOf(button)));
    } catch (error) {
      toast(whatWentWrong(error));
    }
    button.removeAttribute("aria-disabled");
  }
}
