// The preferences in the game's menu. A change applies at once, and is saved for next time.

const panel = document.getElementById("preferences");

export const isOn = (name) => panel.querySelector(`[name="${name}"]`)?.checked ?? false;
export const speed = () => panel.querySelector('[name="speed"]:checked').value;

panel.addEventListener("change", ({ target }) => {
  const value = target.type === "checkbox" ? target.checked : target.value;
  const request = { source: target, swap: "none", values: { name: target.name, value } };
  htmx.ajax("POST", panel.dataset.url, request).catch(() => {});
});
