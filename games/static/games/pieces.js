// Finds and moves the pieces of a drawn board. Every place and route comes from the server.

import { showFaces } from "./rolls.js";

const SVG = "http://www.w3.org/2000/svg";
// As a part of the board's width. A tap this near a token or its landing mark picks it.
const REACH = 0.107;
// In board units, of which a square has 40. A tap this near a token is for it, even if it cannot move.
const ON_TOKEN = 30;
// Where a token stands on another's landing mark, the token wins, also from the edge of a stack.
export const MARK_PENALTY = 16;

const css = ([x, y, scale = 1], angle = 0) => `translate(${x}px, ${y}px) scale(${scale}) rotate(${angle}deg)`;
export const placeOf = (token) => token.getAttribute("transform").match(/-?\d[\d.e-]*/g).map(Number);
export const distance = ([x, y], [toX, toY]) => Math.hypot(x - toX, y - toY);

export function put(token, [x, y, scale = 1]) {
  token.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
}

/** Draw a token as a pile of `count`, over the other tokens. With no count, draw it as itself. */
function pile(token, count) {
  const isPile = token.classList.contains("pile");
  if (!count && !isPile) return;
  if (!isPile) token.parentNode.append(token);
  const use = token.querySelector("use");
  use.setAttribute("href", use.getAttribute("href").replace(/pile|token/, count ? "pile" : "token"));
  token.classList.toggle("pile", Boolean(count));
  token.querySelector("text").textContent = count || Number(token.dataset.token.at(-1)) + 1;
}

/** Where a pointer's event is, in the units of the SVG `board`. */
export function pointOn(board, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse());
  return [x, y];
}

/**
 * The number of the seat's token that a tap is meant for, if any: the one that it is on, or else the nearest that
 * can move. `landingOf(number, tap)` is the token's mark, if it has one.
 */
export function tokenNear(board, event, seat, landingOf) {
  const tap = pointOn(board, event);
  const near = [...board.querySelectorAll(`[data-token^="${seat}-"]`)]
    .map((piece) => {
      const [token, place] = [Number(piece.dataset.token.at(-1)), placeOf(piece)];
      const gap = Math.min(distance(tap, place), distance(tap, landingOf(token, tap) ?? place) + MARK_PENALTY);
      return { token, gap, isMeant: gap < ON_TOKEN || piece.classList.contains("movable") };
    })
    .filter(({ gap }) => gap < REACH * board.viewBox.baseVal.width)
    .sort((one, other) => one.gap - other.gap);
  return (near.find(({ isMeant }) => isMeant) ?? near[0])?.token;
}

export function shape(name, attributes = {}) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

export const isStill = (duration) => !duration || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Resolves when the animation ends, is cut short, or is not wanted. */
export function animate(element, keyframes, duration, options = {}) {
  if (!element || isStill(duration)) return Promise.resolve();
  return element.animate(keyframes, { duration, ...options }).finished.catch(() => {});
}

export class Pieces {
  constructor(root) {
    this.root = root;
  }

  token(id) {
    return this.root.querySelector(`[data-token="${id}"]`);
  }

  /** Hop a token along `route`, taking `hop` milliseconds for each square. */
  walk(id, route, hop) {
    const token = this.token(id);
    let from = placeOf(token);
    const left = [...token.parentNode.children].filter((each) => each !== token && String(placeOf(each)) === String(from));
    for (const each of [token, ...left]) pile(each, each === token ? 0 : left.length);
    const keyframes = [{ transform: css(from) }];
    for (const to of route) {
      const midAir = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - 16, 1.3];
      keyframes.push({ transform: css(midAir, Math.sign(to[0] - from[0]) * 12) }, { transform: css(to) });
      from = to;
    }
    token.parentNode.append(token);
    put(token, from);
    return animate(token, keyframes, hop * Math.max(route.length, 2));
  }

  /**
   * Slide every token to its place. One that has far to go, as after a capture, flies.
   * Wait for this before showing a new table, which may use a moving element for another token.
   */
  arrange({ places, walls, aims }, duration) {
    this.root.querySelectorAll(".aim").forEach((line, seat) => (line.textContent = aims[seat]));
    this.root.querySelector(".walls").replaceChildren(
      ...walls.map(([x, y, colour, id, tilt = 0]) =>
        shape("use", { href: `#${id}`, class: colour, x, y, transform: `rotate(${tilt} ${x} ${y})` }),
      ),
    );
    const flights = places.flatMap((seatPlaces, seat) =>
      seatPlaces.map(([x, y, scale, count], index) => {
        const token = this.token(`${seat}-${index}`);
        const [from, to] = [placeOf(token), [x, y, scale]];
        pile(token, count);
        if (String(from) === String(to)) return null;
        put(token, to);
        if (distance(from, to) < 40) {
          return animate(token, { transform: [css(from), css(to)] }, duration / 4);
        }
        const midAir = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - 50, 2.1];
        const transform = [css(from), css(midAir, 360), css(to, 720)];
        return animate(token, { transform }, duration, { easing: "ease-out" });
      }),
    );
    return Promise.all(flights);
  }

  /** Mark whose turn it is, with their roll if they have one. */
  showTurn(seat, roll) {
    for (const yard of this.root.querySelectorAll(".yard")) {
      const inTurn = Number(yard.dataset.seat) === seat;
      yard.classList.toggle("in-turn", inTurn);
      showFaces(yard, inTurn ? roll : null);
    }
    return this.root.querySelector(`.yard[data-seat="${seat}"]`);
  }
}
