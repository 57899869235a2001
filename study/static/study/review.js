// The review page: ties the plot of winning chances to the replay board.

import "./dice-check.js";
import "./mistakes.js";
import { position, seek } from "../games/replay.js";

let chances;

function follow() {
  const plot = document.getElementById("plot");
  if (!plot) return;
  chances ??= JSON.parse(plot.dataset.chances);
  const x = (plot.viewBox.baseVal.width * position) / Math.max(chances.length - 1, 1);
  document.getElementById("cursor").setAttribute("transform", `translate(${x} 0)`);
  for (const cell of document.querySelectorAll("[data-chance]")) {
    cell.textContent = `${chances[position][cell.dataset.chance]}%`;
  }
}

function scrub(event) {
  const box = event.buttons === 1 && event.target.closest("#plot")?.getBoundingClientRect();
  if (box) seek(Math.round(((event.clientX - box.left) / box.width) * (chances.length - 1)));
}

document.addEventListener("seek", follow);
document.addEventListener("htmx:afterSettle", follow);
document.addEventListener("pointerdown", scrub);
document.addEventListener("pointermove", scrub);
follow();
