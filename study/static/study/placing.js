// Placing tokens on the analysis board: by dragging, by tapping a token and then a square, by buttons and by keys.
// It knows where each token can be drawn. Whether a game can be in that position is for the server to say.

import { distance, placeOf, pointOn, put } from "../games/pieces.js";
import { toast } from "../site/notices.js";

// In board units, of which a square has 40.
const PICK_REACH = 36;
const DRAG_FROM = 14;
const SQUARE_REACH = 30;
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const PICKS = { ArrowUp: -1, ArrowDown: 1 };

const byId = (id) => document.getElementById(id);
const field = () => byId("set-up").elements.position;
const pieceOf = (id) => byId("analysis").querySelector(`[data-token="${id}"]`);
const pointOf = (id) => placeOf(pieceOf(id));
const onBoard = (event) => pointOn(byId("analysis").querySelector(".board"), event);

function tokenAt(point) {
  const ids = [...byId("token").options].map(({ value }) => value);
  const gaps = ids.map((id) => distance(pointOf(id), point));
  return Math.min(...gaps) < PICK_REACH ? ids[gaps.indexOf(Math.min(...gaps))] : null;
}

function isInYard(id) {
  const [seat, token] = id.split("-");
  return field().value.split("/")[seat].split(",")[token] === "-1";
}

/** It sends the event "released" when a press on the board ends. */
export class Placing extends EventTarget {
  // The token that the buttons and keys move, as "SEAT-TOKEN". It is marked once the player has chosen it.
  picked = byId("token").value;
  isMarked = false;
  // Whether the next tap on a square puts it there.
  isLifted = false;
  press = null;

  constructor(root) {
    super();
    this.texts = root.dataset;
    // By seat: each progress in a token's way, followed by its point, or in the yard and at home a point for each token.
    this.ways = JSON.parse(root.dataset.places);
    // The middle and the reach of the centre, and then of each yard.
    this.areas = JSON.parse(root.dataset.areas);
    root.addEventListener("pointerdown", (event) => this.startPress(event));
    root.addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel"]) root.addEventListener(type, (event) => this.release(event));
    // A finger on a token drags it. Anywhere else on the board, it scrolls the page.
    root.addEventListener("touchstart", (event) => this.press?.id && event.cancelable && event.preventDefault(), { passive: false });
    root.addEventListener("keydown", (event) => this.followKey(event));
    root.addEventListener("change", ({ target }) => target.id === "token" && this.pick(target.value));
    root.addEventListener("click", ({ target }) => {
      const by = target.closest("[data-by]")?.dataset.by;
      if (by) this.place((from) => from + Number(by));
    });
  }

  get pickedInWords() {
    return this.isMarked ? byId("token").selectedOptions[0].dataset.said : "";
  }

  /** Call this too after the server has redrawn the board. */
  showPicked() {
    byId("token").value = this.picked;
    byId("editor").classList.toggle("lifted", this.isLifted);
    if (!this.isMarked) return;
    const [cx, cy] = pointOf(this.picked);
    for (const [name, value] of Object.entries({ cx, cy, r: this.isLifted ? 40 : 31 })) byId("picked").setAttribute(name, value);
  }

  pick(id, isLifted = false) {
    Object.assign(this, { picked: id, isMarked: true, isLifted });
    this.showPicked();
  }

  /** Move the picked token to the place in its way that `choose` gives, from the one that it is in. */
  place(choose) {
    const [seat, token] = this.picked.split("-").map(Number);
    const tokens = field().value.split("/").map((own) => own.split(",").map(Number));
    const way = this.ways[seat];
    const from = way.findIndex(([progress]) => progress === tokens[seat][token]);
    const [progress, ...points] = way[Math.max(0, Math.min(way.length - 1, choose(from)))];
    put(pieceOf(this.picked), points[token] ?? points[0]);
    this.pick(this.picked);
    tokens[seat][token] = progress;
    field().value = tokens.join("/");
    field().dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** Put the picked token on the square at this point. Any yard stands for its own, and the centre for home. */
  dropAt(point) {
    const way = this.ways[this.picked.split("-")[0]];
    const gaps = way.map(([, ...points]) => Math.min(...points.map((each) => distance(each, point))));
    const area = this.areas.findIndex(([middle, reach]) => distance(middle, point) < reach);
    let to = gaps.indexOf(Math.min(...gaps));
    if (area === 0) to = Infinity;
    else if (gaps[to] > SQUARE_REACH) to = area > 0 ? 0 : null;
    if (to === null) toast(this.texts.noSquare);
    this.place((from) => to ?? from);
  }

  /** A tap on a second token puts the first on its square only if both are out of their yards. Otherwise it picks it. */
  tap({ point, id }) {
    const { picked, isLifted } = this;
    const isOnToken = id && (isInYard(id) || distance(pointOf(id), point) < SQUARE_REACH * 0.7);
    if (isLifted && isOnToken && id === picked) this.pick(picked);
    else if (isLifted && isOnToken && (isInYard(id) || isInYard(picked))) this.pick(id, true);
    else if (isLifted) this.dropAt(point);
    else if (id) this.pick(id, true);
    else toast(this.texts.pickFirst);
  }

  startPress(event) {
    if (!event.target.closest("#editor") || !event.isPrimary || event.button) return;
    const point = onBoard(event);
    this.press = { point, id: tokenAt(point), isDrag: false };
    byId("editor").setPointerCapture(event.pointerId);
  }

  drag(event) {
    const { press } = this;
    if (!press?.id || !event.isPrimary) return;
    const point = onBoard(event);
    if (!press.isDrag && distance(point, press.point) < DRAG_FROM) return;
    press.isDrag = true;
    put(pieceOf(press.id), [...point, 1.4]);
    this.pick(press.id, true);
  }

  release(event) {
    const { press } = this;
    if (!press || !event.isPrimary) return;
    this.press = null;
    if (event.type === "pointerup" && press.isDrag) this.dropAt(onBoard(event));
    else if (event.type === "pointerup") this.tap(press);
    else if (press.isDrag) this.place((from) => from);
    this.dispatchEvent(new Event("released"));
  }

  followKey(event) {
    if (event.target.id !== "editor" || event.ctrlKey || event.metaKey || event.altKey) return;
    const { options, selectedIndex } = byId("token");
    const face = /^(?:Digit|Numpad)([1-6])$/.exec(event.code)?.[1];
    if (event.key in STEPS) this.place((from) => from + STEPS[event.key]);
    else if (event.key in PICKS) {
      this.pick([...options].at((selectedIndex + (this.isMarked ? PICKS[event.key] : 0)) % options.length).value);
      byId("analysis-said").textContent = this.pickedInWords;
    } else if (face) ((event.shiftKey && byId(`second-die-${face}`)) || byId(`die-${face}`)).click();
    else if (event.key === "Escape") this.pick(this.picked);
    else return;
    event.preventDefault();
    byId("editor").focus({ preventScroll: true });
  }
}
