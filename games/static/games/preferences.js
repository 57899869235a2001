// The preferences on a game's page. A change applies at once, and is put back if it cannot be saved.

import { fields, request } from "../site/network.js";
import { toast } from "../site/notices.js";

const game = document.getElementById("game");
const panel = document.getElementById("preferences");
const failure = document.getElementById("preference-failed");
// One at a time, so that the last change is also the last to be saved.
let saving = Promise.resolve();

const inputs = (name) => [...game.querySelectorAll(`[name="${name}"]`)];

export const isOn = (name) => inputs(name)[0]?.checked ?? false;
export const chosen = (name) => inputs(name).find((input) => input.checked)?.value;
export const speed = () => chosen("speed");

/** An input's `defaultChecked` is what the server has saved. */
async function save(changed, checked) {
  const { name, type } = changed;
  const values = { name, value: type === "checkbox" ? checked : changed.value };
  const { ok } = await request(panel.dataset.url, fields(document.getElementById("play"), values));
  for (const input of inputs(name)) {
    if (ok) input.defaultChecked = input === changed && checked;
    input.checked = input.defaultChecked;
  }
  failure.textContent = ok ? "" : failure.dataset.text;
  if (!ok && !panel.contains(changed)) toast(failure.dataset.text);
}

game.addEventListener("change", ({ target }) => {
  if (!target.closest("#preferences, .auto-roll")) return;
  const { checked } = target;
  saving = saving.then(() => save(target, checked));
});
