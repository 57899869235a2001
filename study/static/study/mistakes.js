// Shows a mistake in the replay: the position, its die, both moves, and the reason.

const steps = () => [...document.querySelectorAll(".mistake")].map(({ dataset }) => Number(dataset.step));

export function showMistakes(replay) {
  const shown = document.getElementById("shown");
  let marks = [];

  /** The step of the nearest mistake after the one shown or, if `by` is negative, before it. */
  function neighbour(by) {
    const beyond = steps().filter((step) => (step - replay.position) * by > 0);
    return beyond.sort((one, other) => (one - other) * by)[0];
  }

  function show(step) {
    const mistake = document.querySelector(`.mistake[data-step="${step}"]`);
    if (!mistake) return;
    replay.seekRoll(step, mistake.dataset.said);
    const [trails, labels, about] = [".trails", ".labels", ".about"].map((part) => mistake.querySelector(part).cloneNode(true));
    replay.root.querySelector(".tokens").before(trails);
    replay.root.querySelector(".tokens").after(labels);
    marks = [trails, labels];
    document.getElementById("shown-about").replaceChildren(about);
    for (const button of shown.querySelectorAll("[data-mistake-by]")) {
      button.setAttribute("aria-disabled", neighbour(Number(button.dataset.mistakeBy)) === undefined);
    }
    shown.hidden = false;
  }

  /** An address that ends in #step-41 opens on that mistake. */
  function showLinked() {
    const step = /^#step-(\d+)$/.exec(location.hash)?.[1];
    if (!steps().includes(Number(step))) return;
    show(Number(step));
    replay.root.scrollIntoView();
  }

  replay.addEventListener("seek", () => {
    for (const mark of marks) mark.remove();
    shown.hidden = true;
  });
  document.addEventListener("click", ({ target }) => {
    const { show: step, mistakeBy } = target.closest("[data-show], [data-mistake-by]")?.dataset ?? {};
    if (step || mistakeBy) show(step ? Number(step) : neighbour(Number(mistakeBy)));
  });
  addEventListener("hashchange", showLinked);
  document.addEventListener("htmx:afterSettle", showLinked);
  showLinked();
}
