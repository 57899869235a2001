// Opens and closes the dialogs: the menu, the question before resigning, and the reactions.

const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };

// The click that last opened or closed a sheet.
let last = null;

export const isSheetOpen = () => document.querySelector("dialog[open]") !== null;

export function closeSheets() {
  for (const sheet of document.querySelectorAll("dialog[open]")) sheet.close();
}

function isOnBackdrop({ target, clientX: x, clientY: y }, sheet) {
  const { left, right, top, bottom } = sheet.getBoundingClientRect();
  return target === sheet && (x < left || x > right || y < top || y > bottom);
}

for (const button of document.querySelectorAll("[data-opens]")) {
  // It is sent disabled, since a tap before this script has arrived would do nothing.
  button.disabled = false;
  button.addEventListener("click", (event) => {
    const sheet = document.getElementById(button.dataset.opens);
    sheet.showModal();
    // Otherwise the first button has the focus, and in the menu that is Resign.
    sheet.focus();
    last = event;
  });
}

for (const sheet of document.querySelectorAll("dialog")) {
  sheet.addEventListener("click", (event) => {
    if (!event.target.closest("[data-closes]") && !isOnBackdrop(event, sheet)) return;
    sheet.close();
    last = event;
  });
}

/** The second half of a double tap would land on whatever the first half uncovered. */
function ignoreSecondTap(event) {
  if (!last || !event.detail) return;
  const isSoon = event.detail === 2 || event.timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds;
  const isNear = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP.pixels;
  if (!isSoon || !isNear) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", ignoreSecondTap, { capture: true });
