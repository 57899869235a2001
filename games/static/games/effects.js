// What a capture, an arrival and a win look like. Nothing waits for these, and they say nothing that the log does not.

import { animate, isStill, shape } from "./pieces.js";

const COLOURS = ["blue", "red", "gold", "green", "violet", "orange"];
// Up and down only, since the board is as wide as a phone's screen.
const SHAKE = [0, 6, -5, 4, -2, 0];

/** Draw, in the SVG `layer`, what happens as this step's token lands. */
export function showLanding(layer, step, duration) {
  const draw = { capture, home }[step.kind];
  if (draw) show(layer, draw, Object.values(step.walks)[0].at(-1), step, duration);
}

/** Draw the arrival of a token that has gone home for capturing. */
export function showCaptor(layer, step, duration) {
  if (step.captor) show(layer, home, step.captor, step, duration);
}

function show(layer, draw, [x, y], step, duration) {
  if (!duration) return;
  const group = layer.appendChild(shape("g", { class: `effect ${step.colour}`, transform: `translate(${x} ${y})` }));
  draw(group, step, duration);
  setTimeout(() => group.remove(), 2 * duration);
}

function capture(group, step, duration) {
  const burst = group.appendChild(shape("use", { href: "#burst" }));
  const transform = ["scale(0.3) rotate(-20deg)", "scale(1.5) rotate(0deg)", "scale(1.3) rotate(4deg)", "scale(1.7) rotate(8deg)"];
  animate(burst, { transform, opacity: [1, 1, 1, 0] }, duration * 1.2, { fill: "forwards" });
  scatter(group, 8, 85, duration * 1.2, () => ["#star", "gold"]);
  for (const board of group.closest("#game, #replay").querySelectorAll(".board")) {
    animate(board, { transform: SHAKE.map((y) => `translateY(${y}px)`) }, duration * 0.55);
  }
}

function home(group, step, duration) {
  const rays = group.appendChild(shape("use", { href: "#rays" }));
  const transform = ["scale(0.3) rotate(0deg)", "scale(1.5) rotate(25deg)", "scale(2.1) rotate(50deg)"];
  animate(rays, { transform, opacity: [1, 1, 0] }, duration * 1.7, { easing: "ease-out", fill: "forwards" });
  scatter(group, 24, 190, duration * 2, (count) =>
    count % 2 ? ["#star", COLOURS[count % COLOURS.length]] : [`#shape-${step.colour}`, step.colour],
  );
}

/** Throw small shapes outwards. `pick` gives the shape and colour of each. */
function scatter(group, number, reach, duration, pick) {
  if (isStill(duration)) return;
  for (let count = 0; count < number; count += 1) {
    const [href, colour] = pick(count);
    const spark = group.appendChild(shape("use", { href, class: `spark ${colour}` }));
    const angle = (2 * Math.PI * count) / number;
    const distance = reach * (0.55 + 0.45 * Math.random());
    const [x, y] = [distance * Math.cos(angle), distance * Math.sin(angle)];
    const size = href === "#star" ? 0.9 : 0.5;
    const transform = [
      "translate(0, 0) rotate(0deg) scale(0.2)",
      `translate(${0.85 * x}px, ${0.85 * y}px) rotate(150deg) scale(${size})`,
      `translate(${x}px, ${y + reach / 6}px) rotate(260deg) scale(0)`,
    ];
    animate(spark, { transform }, duration, { easing: "ease-out", fill: "forwards" });
  }
}

export function confetti() {
  for (let count = 0; count < 70; count += 1) {
    const piece = document.createElement("i");
    piece.className = `confetti ${COLOURS[count % COLOURS.length]}`;
    piece.style.left = `${5 + Math.random() * 90}vw`;
    document.body.append(piece);
    const end = `translate(${Math.random() * 10 - 5}vw, 105vh) rotate3d(1, 1, 0.4, ${Math.random() * 1400}deg)`;
    const fall = { transform: ["translate(0, 0) rotate3d(1, 1, 0.4, 0deg)", end] };
    const options = { delay: Math.random() * 700, easing: "ease-in" };
    animate(piece, fall, 1600 + Math.random() * 1400, options).then(() => piece.remove());
  }
}
