// Moves the pieces of a drawn board. Every place and route comes from the server.

const SVG = "http://www.w3.org/2000/svg";
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const css = ([x, y, scale = 1]) => `translate(${x}px, ${y}px) scale(${scale})`;
const placeOf = (token) => token.getAttribute("transform").match(/-?[\d.]+/g).map(Number);

function put(token, [x, y, scale = 1]) {
  token.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
}

function shape(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

/** Resolves when the animation ends, is cut short, or is not wanted. */
export function animate(element, keyframes, duration, options = {}) {
  if (!element || !duration || reducedMotion.matches || document.hidden) return Promise.resolve();
  return element.animate(keyframes, { duration, ...options }).finished.catch(() => {});
}

export function tumble(die, duration) {
  const transform = ["rotate(-200deg) scale(0.5)", "rotate(12deg) scale(1.15)", "rotate(0deg) scale(1)"];
  return animate(die, { transform }, duration, { easing: "ease-out" });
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
    const keyframes = [{ transform: css(from) }];
    for (const to of route) {
      const midAir = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - 12, 1.3];
      keyframes.push({ transform: css(midAir) }, { transform: css(to) });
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
      ...walls.map(([x, y, colour, id]) => shape("use", { href: `#${id}`, class: colour, x, y })),
    );
    const flights = places.flatMap((seatPlaces, seat) =>
      seatPlaces.map((to, index) => {
        const token = this.token(`${seat}-${index}`);
        const from = placeOf(token);
        if (String(from) === String(to)) return null;
        put(token, to);
        if (Math.hypot(to[0] - from[0], to[1] - from[1]) < 40) {
          return animate(token, { transform: [css(from), css(to)] }, duration / 4);
        }
        const midAir = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - 30, 1.9];
        return animate(token, { transform: [css(from), css(midAir), css(to)] }, duration, { easing: "ease-in-out" });
      }),
    );
    return Promise.all(flights);
  }

  /** A ring that spreads from a square, where something happened. */
  async ripple([cx, cy], colour, duration) {
    const ring = shape("circle", { class: `ripple ${colour}`, cx, cy, r: 0 });
    this.root.querySelector(".walls").after(ring);
    await animate(ring, { r: ["16px", "70px"], opacity: [1, 0] }, duration, { easing: "ease-out" });
    ring.remove();
  }

  /** Mark whose turn it is, with their die if they have rolled. */
  showTurn(seat, die) {
    for (const yard of this.root.querySelectorAll(".yard")) {
      const inTurn = Number(yard.dataset.seat) === seat;
      yard.classList.toggle("in-turn", inTurn);
      const face = yard.querySelector(".face");
      if (inTurn && die) face.setAttribute("href", `#face-${die}`);
      else face.removeAttribute("href");
    }
    return this.root.querySelector(`.yard[data-seat="${seat}"]`);
  }
}
