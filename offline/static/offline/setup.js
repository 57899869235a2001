// The setup screen on this device. It is kept with the usual choices, so a link's or the last game's are made here.

import { getAhead, goToGame, untilGame } from "./ahead.js";
import { handleStarts } from "./starting.js";
import { readTexts } from "./texts.js";

const form = document.getElementById("setup");
const LAST = `offline-setup-${location.pathname.split("/").at(-2)}`;

function choose(name, value) {
  for (const input of form.querySelectorAll("input:not([type=hidden])")) {
    if (input.name !== name || (input.type === "radio" && input.value !== value)) continue;
    if (input.type === "text") input.value = value;
    else input.checked = input.value === value;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

/** The card comes first, since choosing one sets its options. */
function chooseAll(values) {
  choose("rules", values.get("preset") ?? values.get("rules"));
  const options = (values.get("house") ?? "").split(",").map((option) => option.split(":"));
  for (const [name, value] of [...values, ...options]) if (name !== "rules") choose(name, value);
}

readTexts();
handleStarts("#setup", goToGame);
getAhead();
// Either form leads away from the page: its own, or that of the languages.
document.addEventListener("submit", () => localStorage.setItem(LAST, new URLSearchParams(new FormData(form))), untilGame);
chooseAll(new URLSearchParams(location.search || (localStorage.getItem(LAST) ?? "")));
