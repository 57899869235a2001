import { animate } from "./pieces.js";

const COLOURS = ["blue", "red", "gold", "green", "violet"];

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
