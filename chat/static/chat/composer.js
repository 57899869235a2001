// The box in which a message is typed. Its text is kept when the page changes, as it does when a game starts.

const byId = (id) => document.getElementById(id);
// Safari reports the Enter that ends a composition only by this code.
const COMPOSING = 229;

export function startComposing(storageName, outbox) {
  const [form, box, error] = ["chat-form", "chat-text", "chat-error"].map(byId);
  // `maxlength` would cut pasted text short in silence, and count an emoji twice.
  const isTooLong = () => [...box.value.trim()].length > Number(box.dataset.longest);

  function changed() {
    if (box.value) sessionStorage.setItem(storageName, box.value);
    else sessionStorage.removeItem(storageName);
    const complaint = isTooLong() ? error.dataset.tooLong : "";
    if (error.textContent !== complaint) error.textContent = complaint;
    box.setAttribute("aria-invalid", isTooLong());
    box.style.height = "";
    if (box.value && box.scrollHeight) box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  }

  function send(event) {
    event.preventDefault();
    if (!box.value.trim() || isTooLong()) return;
    outbox.add(box.value.trim());
    box.value = "";
    changed();
  }

  form.noValidate = true;
  form.addEventListener("submit", send);
  box.addEventListener("input", changed);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== COMPOSING) send(event);
  });
  // The box keeps the focus, and so a phone keeps its keyboard.
  form.querySelector(".send").addEventListener("mousedown", (event) => event.preventDefault());
  outbox.addEventListener("refused", ({ detail: { text, why } }) => {
    box.value = [text, box.value].filter(Boolean).join("\n");
    changed();
    error.textContent = why;
  });

  box.value ||= sessionStorage.getItem(storageName) ?? "";
  if (!error.textContent) changed();
}
