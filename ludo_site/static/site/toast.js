// A short notice over the page.

const element = document.getElementById("toast");
let timer;

export function toast(text = element.dataset.failed) {
  element.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => (element.textContent = ""), 4000);
}

export function toastRefusal(xhr) {
  try {
    toast(JSON.parse(xhr.responseText).detail);
  } catch {
    toast();
  }
}
