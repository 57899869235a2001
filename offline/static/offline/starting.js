// Starts a game from a form. The game's own page then has Python read it.

import { toast } from "../site/notices.js";
import { addGame } from "./storage.js";
import { whatWentWrong } from "./texts.js";

// More than a long game takes. A device that cannot keep this says so before the game starts.
const ROOM_BYTES = 60_000;
const FORMS = /\/(new|play|local|go-on)\/$/;

let isStarting = false;

const kindOf = (form) => new URL(form.action).pathname.match(FORMS)?.[1];

export const addressOf = (id) => `/offline/games/${id}/`;

/** `values` are added to the form's fields. `goTo` takes the game's id. */
export async function start(form, values, goTo = (id) => location.assign(addressOf(id))) {
  if (isStarting) return;
  isStarting = true;
  addEventListener("pagehide", () => (isStarting = false), { once: true });
  const { csrfmiddlewaretoken, ...fields } = { ...Object.fromEntries(new FormData(form)), ...values };
  const id = crypto.randomUUID().replaceAll("-", "");
  try {
    await addGame({ id, start: { form: kindOf(form), fields }, room: crypto.getRandomValues(new Uint8Array(ROOM_BYTES)) });
    // A page that has become the game's can start another once this one has ended.
    if (await goTo(id)) isStarting = false;
  } catch (error) {
    isStarting = false;
    toast(whatWentWrong(error));
  }
}

/** `forms` is a selector for the forms, or for what holds them. */
export function handleStarts(forms, goTo) {
  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.closest(forms)) return;
    event.preventDefault();
    start(form, submitter?.name ? { [submitter.name]: submitter.value } : {}, goTo);
  });
}
