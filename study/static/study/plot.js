// Ties the plot of winning chances to the replay. The plot may come after the page does.

export function tiePlotTo(replay) {
  let chances;

  function follow() {
    const plot = document.getElementById("plot");
    if (!plot) return;
    chances ??= JSON.parse(plot.dataset.chances);
    const x = (plot.viewBox.baseVal.width * replay.position) / Math.max(chances.length - 1, 1);
    document.getElementById("cursor").setAttribute("transform", `translate(${x} 0)`);
    for (const cell of document.querySelectorAll("[data-chance]")) {
      cell.textContent = `${chances[replay.position][cell.dataset.chance]}%`;
    }
  }

  function scrub(event) {
    const box = event.buttons === 1 && event.target.closest("#plot")?.getBoundingClientRect();
    if (box) replay.seek(Math.round(((event.clientX - box.left) / box.width) * (chances.length - 1)));
  }

  replay.addEventListener("seek", follow);
  document.addEventListener("htmx:afterSettle", follow);
  for (const type of ["pointerdown", "pointermove"]) document.addEventListener(type, scrub);
}
