// On a game's page, a link to report someone opens in a sheet, so that the game stays in view and connected.

import { ask } from "../site/network.js";
import { openSheet } from "../site/sheets.js";

const DOUBLE_TAP = 400;

const sheet = document.getElementById("reporting");
const [name, turn, failure, body] = ["h2 bdi", ".report-turn", ".report-failed", ".report-form"].map((each) =>
  sheet.querySelector(each),
);
// The address of the form that is shown, or on its way.
let address = "";
let isSending = false;

document.addEventListener("click", (click) => {
  const link = click.target.closest(`a[href^="${sheet.dataset.path}"]`);
  if (!link || click.ctrlKey || click.metaKey || click.shiftKey) return;
  click.preventDefault();
  // Someone who went back to take their turn finds the form as they left it.
  const isBegun = link.href === address && body.querySelector(":checked");
  address = link.href;
  failure.textContent = "";
  if (!isBegun) {
    name.textContent = link.dataset.name ?? sheet.dataset.title;
    body.replaceChildren();
    body.hidden = false;
    show();
  }
  showTurn();
  openSheet(sheet, click);
});

sheet.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isSending) return;
  const [fields, button] = [new FormData(event.target), event.submitter];
  if (button?.name) fields.set(button.name, button.value);
  isSending = true;
  const isShown = await show(fields);
  // Block has become Unblock, and the second half of a double tap must not press that.
  if (isShown && button?.name) await new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP));
  isSending = false;
});

/** Ask for the form, or send it, and say whether a form came back. A failure leaves what was typed. */
async function show(fields) {
  const asked = address;
  const { status, text } = await ask(asked, fields);
  if (asked !== address) return false;
  const isForm = text.includes('class="reporting ');
  failure.textContent = isForm ? "" : (refusalIn(status, text) ?? failure.dataset.text);
  body.hidden = !isForm && !fields;
  if (!isForm) return false;
  body.innerHTML = text;
  name.textContent = body.querySelector("form").dataset.name;
  body.querySelector(".note")?.focus();
  return true;
}

function refusalIn(status, text) {
  try {
    return status < 500 ? JSON.parse(text).detail : undefined;
  } catch {
    return undefined;
  }
}

/** The sheet covers the die, so it says when the game is waiting, and for how much longer. */
function showTurn() {
  const card = document.querySelector(`#cards [data-seat="${sheet.dataset.ownSeat}"][aria-current]`);
  turn.hidden = !card;
  turn.querySelector("b").textContent = card?.querySelector("#clock")?.textContent ?? "";
}

new MutationObserver(() => sheet.open && showTurn()).observe(document.getElementById("cards"), {
  attributeFilter: ["aria-current"],
  characterData: true,
  childList: true,
  subtree: true,
});
