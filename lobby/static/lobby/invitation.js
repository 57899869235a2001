// An invitation's page. Its duel starts only while someone is looking; otherwise the tab's title says so.

import { stepAway, wait } from "./waiting.js";

// A page left untouched for this long may be on a desk that nobody is sitting at.
const UNATTENDED = 3 * 60_000;

const title = document.title;
let touchedAt = Date.now();

for (const type of ["pointerdown", "pointermove", "keydown", "visibilitychange"]) {
  document.addEventListener(type, () => (touchedAt = Date.now()));
}
document.addEventListener("visibilitychange", () => document.hidden && stepAway());

wait({
  extra: () => (document.hidden || Date.now() - touchedAt > UNATTENDED ? {} : { looking: "" }),
  shown({ dataset: { alert } }) {
    document.title = alert ? `● ${alert} · ${title}` : title;
  },
});
