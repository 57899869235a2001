// The big screen: shows results that do not fit a screenful at a time, and then starts again from the top.

const SHOW_FOR = 10_000;
const STEP = 0.8;
// Someone who is using the page scrolls it themselves.
const UNTOUCHED = 30_000;

export function scrollInTurn() {
  let touchedAt = -Infinity;
  for (const type of ["pointerdown", "pointermove", "wheel", "keydown"]) {
    addEventListener(type, () => (touchedAt = Date.now()), { passive: true });
  }
  setInterval(() => Date.now() - touchedAt >= UNTOUCHED && showNext(), SHOW_FOR);
}

function showNext() {
  const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  scrollTo(0, isAtEnd ? 0 : scrollY + STEP * innerHeight);
}
