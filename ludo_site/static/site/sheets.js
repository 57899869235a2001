// Opens and closes a page's dialogs. A button names the one that it opens in `data-opens`, or has `data-closes`.

const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };

// The click that last opened or closed a sheet.
let last = null;

export const isSheetOpen = () => document.querySelector("dialog[open]") !== null;

export function handleSheets() {
  addEventListener("click", ignoreSecondTap, { capture: true });
  document.addEventListener("click", openOrClose);
  // They are sent disabled, since a tap before this script has arrived would do nothing.
  for (const button of document.querySelectorAll("[data-opens]")) button.disabled = false;
}

export function openSheet(sheet, click) {
  sheet.showModal();
  // Otherwise the first button has the focus, and in the menu that is Resign.
  sheet.focus();
  last = click;
}

export function closeSheets() {
  for (const sheet of document.querySelectorAll("dialog[open]")) sheet.close();
}

function openOrClose(click) {
  const [opener, sheet] = ["[data-opens]", "dialog[open]"].map((each) => click.target.closest(each));
  if (opener) return openSheet(document.getElementById(opener.dataset.opens), click);
  if (!sheet || !(click.target.closest("[data-closes]") || isOnBackdrop(click, sheet))) return;
  sheet.close();
  last = click;
}

function isOnBackdrop({ target, clientX: x, clientY: y }, sheet) {
  const { left, right, top, bottom } = sheet.getBoundingClientRect();
  return target === sheet && (x < left || x > right || y < top || y > bottom);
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
