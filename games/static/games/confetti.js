import { animate } from "./pieces.js";

const COLOURS = ["blue", "red", "gold", "green", "violet"];

export function confetti() {
  for (let count = 0; count < 70; count += 1) {
    const scrap = document.createElement("i");
    scrap.className = `confetti ${COLOURS[count % COLOURS.length]}`;
    scrap.style.left = `${5 + Math.random() * 90}vw`;
    document.body.append(scrap);
    const fall = { translate: `${Math.random() * 10 - 5}vw 105vh`, rotate: `1 1 0.4 ${Math.random() * 1400}deg` };
    const options = { delay: Math.random() * 700, easing: "ease-in" };
    animate(scrap, fall, 1600 + Math.random() * 1400, options).then(() => scrap.remove());
  }
}
