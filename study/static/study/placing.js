// Placing tokens on the analysis board: by dragging, by tapping a token and then a square, by buttons and by keys.
// It knows where each token can be drawn. Whether a game can be in that position is for the server to say.

import { toast } from "../site/notices.js";

// In board units, of which a square has 40.
const PICK_REACH = 36;
const DRAG_FROM = 14;
const SQUARE_REACH = 30;
const YARD_REACH = 106;
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const PICKS = { ArrowUp: -1, ArrowDown: 1 };

const root = document.getElementById("analysis");
const byId = (id) => document.getElementById(id);
const field = () => byId("set-up").elements.position;
const pieceOf = (id) => root.querySelector(`[data-token="${id}"]`);
const distance = ([x, y], [toX, toY]) => Math.hypot(x - toX, y - toY);
// By seat: each progress in a token's way, followed by its point, or in the yard and at home a point for each token.
const ways = JSON.parse(root.dataset.places);

// The token that the buttons and keys move, as "SEAT-TOKEN". It is marked once the player has chosen it.
let picked = byId("token").value;
let isMarked = false;
// Whether the next tap on a square puts it there.
let isLifted = false;
let press = null;

export const isPressed = () => press !== null;
export const pickedInWords = () => (isMarked ? byId("token").selectedOptions[0].dataset.said : "");

function pointOf(id) {
  const { e, f } = pieceOf(id).transform.baseVal.getItem(0).matrix;
  return [e, f];
}

function draw(id, [x, y], scale = 1) {
  pieceOf(id).setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  showPicked();
}

/** Call this too after the server has redrawn the board. */
export function showPicked() {
  byId("token").value = picked;
  byId("editor").classList.toggle("lifted", isLifted);
  if (!isMarked) return;
  const [x, y] = pointOf(picked);
  for (const [name, value] of Object.entries({ cx: x, cy: y, r: isLifted ? 40 : 31 })) byId("picked").setAttribute(name, value);
}

function pick(id, lift = false) {
  [picked, isMarked, isLifted] = [id, true, lift];
  showPicked();
}

/** Move the picked token to the place in its way that `choose` gives, from the one that it is in. */
function place(choose) {
  const [seat, token] = picked.split("-").map(Number);
  const tokens = field().value.split("/").map((own) => own.split(",").map(Number));
  const way = ways[seat];
  const from = way.findIndex(([progress]) => progress === tokens[seat][token]);
  const [progress, ...points] = way[Math.max(0, Math.min(way.length - 1, choose(from)))];
  pick(picked);
  draw(picked, points[token] ?? points[0]);
  tokens[seat][token] = progress;
  field().value = tokens.join("/");
  field().dispatchEvent(new Event("change", { bubbles: true }));
}

/** Put the picked token on the square at this point. Any yard stands for its own, and the centre for home. */
function drop(point) {
  const way = ways[picked.split("-")[0]];
  const gaps = way.map(([, ...points]) => Math.min(...points.map((each) => distance(each, point))));
  const [across, down] = point.map((at) => Math.abs(at - 300));
  let to = gaps.indexOf(Math.min(...gaps));
  if (Math.max(across, down) < 60) to = Infinity;
  else if (Math.max(Math.abs(across - 180), Math.abs(down - 180)) < YARD_REACH) to = 0;
  else if (gaps[to] > SQUARE_REACH) to = null;
  if (to === null) toast(root.dataset.noSquare);
  place((from) => to ?? from);
}

function onBoard({ clientX, clientY }) {
  const { left, top, width } = root.querySelector(".board").getBoundingClientRect();
  return [clientX - left, clientY - top].map((at) => (at * 600) / width);
}

function tokenNear(point) {
  const ids = [...byId("token").options].map(({ value }) => value);
  const gaps = ids.map((id) => distance(pointOf(id), point));
  return Math.min(...gaps) < PICK_REACH ? ids[gaps.indexOf(Math.min(...gaps))] : null;
}

function isInYard(id) {
  const [seat, token] = id.split("-");
  return field().value.split("/")[seat].split(",")[token] === "-1";
}

/** A tap on a second token puts the first on its square only if both are out of their yards. Otherwise it picks it. */
function tap({ point, id }) {
  const isOnToken = id && (isInYard(id) || distance(pointOf(id), point) < SQUARE_REACH * 0.7);
  if (isLifted && isOnToken && id === picked) pick(picked);
  else if (isLifted && isOnToken && (isInYard(id) || isInYard(picked))) pick(id, true);
  else if (isLifted) drop(point);
  else if (id) pick(id, true);
  else toast(root.dataset.pickFirst);
}

root.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("#editor") || !event.isPrimary || event.button) return;
  const point = onBoard(event);
  press = { point, id: tokenNear(point), isDrag: false };
  byId("editor").setPointerCapture(event.pointerId);
});

// A finger on a token drags it. Anywhere else on the board, it scrolls the page.
root.addEventListener("touchstart", (event) => press?.id && event.cancelable && event.preventDefault(), { passive: false });

root.addEventListener("pointermove", (event) => {
  if (!press?.id || !event.isPrimary) return;
  const point = onBoard(event);
  if (!press.isDrag && distance(point, press.point) < DRAG_FROM) return;
  press.isDrag = true;
  pick(press.id, true);
  draw(press.id, point, 1.4);
});

function release(event) {
  if (!press || !event.isPrimary) return;
  const ended = press;
  press = null;
  if (event.type === "pointerup" && ended.isDrag) drop(onBoard(event));
  else if (event.type === "pointerup") tap(ended);
  else if (ended.isDrag) place((from) => from);
  root.dispatchEvent(new Event("released"));
}

root.addEventListener("pointerup", release);
root.addEventListener("pointercancel", release);

root.addEventListener("click", ({ target }) => {
  const by = target.closest("[data-by]")?.dataset.by;
  if (by) place((from) => from + Number(by));
});

root.addEventListener("change", ({ target }) => target.id === "token" && pick(target.value));

root.addEventListener("keydown", (event) => {
  if (event.target.id !== "editor" || event.ctrlKey || event.metaKey || event.altKey) return;
  const { options, selectedIndex } = byId("token");
  const face = /^(?:Digit|Numpad)([1-6])$/.exec(event.code)?.[1];
  if (event.key in STEPS) place((from) => from + STEPS[event.key]);
  else if (event.key in PICKS) {
    pick([...options].at((selectedIndex + (isMarked ? PICKS[event.key] : 0)) % options.length).value);
    byId("analysis-said").textContent = pickedInWords();
  } else if (face) byId(`die-${face}`).click();
  else if (event.key === "Escape") pick(picked);
  else return;
  event.preventDefault();
  byId("editor").focus({ preventScroll: true });
});
