// The preferences on a game's page. A change applies at once, and is put back if it cannot be saved.

import { fields, request } from "../site/network.js";
import { toast } from "../site/notices.js";

const byId = (id) => document.getElementById(id);
const inputs = (name) => [...document.querySelectorAll(`#game [name="${name}"]`)];

export const isOn = (name) => inputs(name)[0]?.checked ?? false;
export const chosen = (name) => inputs(name).find((input) => input.checked)?.value;

export function savePreferences(game) {
  // One at a time, so that the last change is also the last to be saved.
  let saving = Promise.resolve();
  game.addEventListener("change", ({ target }) => {
    if (!target.closest("#preferences, .auto-roll")) return;
    const { checked } = target;
    showLook();
    saving = saving.then(() => save(target, checked));
  });
}

function showLook() {
  document.documentElement.dataset.look = chosen("look") ?? "";
}

/** An input's `defaultChecked` is what the server has saved. */
async function save(changed, checked) {
  const [panel, failure] = [byId("preferences"), byId("preference-failed")];
  const { name, type } = changed;
  const values = { name, value: type === "checkbox" ? checked : changed.value };
  const { ok } = await request(panel.dataset.url, fields(byId("play"), values));
  for (const input of inputs(name)) {
    if (ok) input.defaultChecked = input === changed && checked;
    input.checked = input.defaultChecked;
  }
  showLook();
  failure.textContent = ok ? "" : failure.dataset.text;
  if (!ok && !panel.contains(changed)) toast(failure.dataset.text);
}
