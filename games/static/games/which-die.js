// Asks which die a token is to take: each die is drawn on the square where it would land.
// The question is kept in the table's markup, so a new table ends it.

import { dieOf, routeOf, tokenOf } from "./choices.js";
import { distance, MARK_PENALTY, placeOf, shape } from "./pieces.js";

// In board units, of which a square has 40.
const WIDTH = 38;
const REACH = 56;
const APART = 25;

const byId = (id) => document.getElementById(id);
const all = (selector) => [...byId("table").querySelectorAll(selector)];
const pieceOf = (moving, choice) => all(`[data-token="${moving}-${tokenOf(choice)}"]`)[0];

export const isAsking = () => all(".offered").length > 0;

/** `choices` are one token's. Asking again moves the focus to its other die. */
export function ask(choices, moving) {
  const next = isAsking() ? (choices.indexOf(document.activeElement) + 1) % choices.length : 0;
  stopAsking();
  const [said, from] = [byId("said"), placeOf(pieceOf(moving, choices[0]))];
  const layer = byId("pieces").appendChild(shape("g", { class: "landings" }));
  const ends = choices.map((choice) => routeOf(choice).at(-1));
  choices.forEach((choice, index) => {
    let [x, y] = ends[index];
    // Both dice may lead to one square, as out of the yard, and a bounce may lead back to the token.
    if (distance(from, [x, y]) < APART) y -= 2 * APART;
    else if (String(ends[0]) === String(ends[1])) x += index ? APART : -APART;
    const mark = shape("g", { class: `landing by-${dieOf(choice)}`, transform: `translate(${x} ${y})` });
    if (choice.classList.contains("captures")) mark.append(shape("use", { href: "#burst", transform: "scale(.9)" }));
    mark.append(shape("use", { href: `#face-${dieOf(choice)}`, x: -WIDTH / 2, y: -WIDTH / 2, width: WIDTH, height: WIDTH }));
    layer.prepend(shape("circle", { class: "around", cx: x, cy: y, r: 27 }));
    layer.append(mark);
    choice.classList.add("offered");
  });
  byId("table").classList.add("asking");
  said.dataset.before = said.textContent;
  said.textContent = byId("game").dataset.whichDie;
  choices[next].focus({ preventScroll: true });
}

export function stopAsking() {
  if (!isAsking()) return;
  for (const choice of all(".offered")) choice.classList.remove("offered");
  all(".landings")[0].remove();
  byId("table").classList.remove("asking");
  byId("said").textContent = byId("said").dataset.before;
}

/** The choice whose die a tap at this point is on. One that would have picked the token is on none. */
export function answerAt(tap, moving) {
  const offered = all(".offered");
  const gaps = all(".landing").map((mark) => distance(tap, placeOf(mark)));
  const gap = Math.min(...gaps);
  if (gap > REACH || gap + MARK_PENALTY >= distance(tap, placeOf(pieceOf(moving, offered[0])))) return null;
  const isOnAnother = all(".token.movable").some((piece) => distance(tap, placeOf(piece)) + MARK_PENALTY < gap);
  return isOnAnother ? null : offered[gaps.indexOf(gap)];
}
