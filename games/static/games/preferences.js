// The preferences in the game's menu. A change applies at once, and is put back if it cannot be saved.

import { fields, request } from "../site/network.js";

const panel = document.getElementById("preferences");
const failure = document.getElementById("preference-failed");
// One at a time, so that the last change is also the last to be saved.
let saving = Promise.resolve();

const inputs = (name) => [...panel.querySelectorAll(`[name="${name}"]`)];

export const isOn = (name) => inputs(name)[0]?.checked ?? false;
export const speed = () => inputs("speed").find((input) => input.checked).value;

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
}

panel.addEventListener("change", ({ target }) => {
  const { checked } = target;
  saving = saving.then(() => save(target, checked));
});
