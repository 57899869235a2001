// Throws a die: a cube tumbles over the flat die, and lands on the face that the flat one shows.

import { animate, isStill, shape } from "./pieces.js";

// How each side of the cube is turned, the front first.
const SIDES = ["rotateY(0deg)", "rotateY(90deg)", "rotateX(90deg)", "rotateX(-90deg)", "rotateY(-90deg)", "rotateY(180deg)"];
// The faces of those sides, by the face in front. Opposite faces add up to 7.
const FACES = ["023456", "123456", "231645", "312564", "421653", "513462", "632541"];
// At even moments: how far it is from its place in its own widths, how large, and how much of its spin is left.
const THROW = [
  { x: -0.7, y: 0.1, grown: 0.8, spin: 1 },
  { x: -0.35, y: -0.55, grown: 1.35, spin: 0.62 },
  { x: 0.1, y: 0.08, grown: 0.95, spin: 0.24 },
  { x: 0.1, y: -0.2, grown: 1.12, spin: 0.05 },
  { x: 0, y: 0, grown: 1, spin: -0.03 },
  { x: 0, y: 0, grown: 1, spin: 0 },
];

const cubes = new WeakMap();

/** `face` is the <use> that draws the flat die. It may learn its number while the cube is in the air. */
export async function tumble(face, duration) {
  if (isStill(duration)) return;
  cubes.get(face)?.remove();
  const { left, top, width } = face.getBoundingClientRect();
  const cube = Object.assign(document.createElement("div"), { className: "cube" });
  Object.assign(cube.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${width}px` });
  const sides = SIDES.map((turn) => {
    const side = cube.appendChild(document.createElement("div"));
    side.style.transform = `${turn} translateZ(${width / 2}px)`;
    return side.appendChild(shape("svg", { viewBox: "2 2 56 56", "aria-hidden": true })).appendChild(shape("use"));
  });
  const paint = () => {
    const faces = FACES[face.getAttribute("href")?.at(-1) ?? 0];
    sides.forEach((side, index) => side.setAttribute("href", `#face-${faces[index]}`));
  };
  const watcher = new MutationObserver(paint);
  watcher.observe(face, { attributeFilter: ["href"] });
  paint();
  cubes.set(face, cube);
  document.getElementById("game").append(cube);
  const [aboutX, aboutY] = [250 + Math.random() * 140, -200 - Math.random() * 160];
  const keyframes = THROW.map(({ x, y, grown, spin }) => ({
    transform: `translate(${x * width}px, ${y * width}px) scale3d(${grown}, ${grown}, ${grown})
      rotateZ(${-70 * spin}deg) rotateX(${aboutX * spin}deg) rotateY(${aboutY * spin}deg)`,
  }));
  animate(face, { opacity: [0, 0] }, duration);
  await animate(cube, keyframes, duration);
  watcher.disconnect();
  cube.remove();
}
