// A tournament's page, and its big screen.

import { offerInvitation } from "../site/share.js";
import { showTimes } from "./own-zone.js";
import { scrollInTurn } from "./screen.js";

const root = document.getElementById("tournament");
let roundInView;

/** The results are drawn once for everyone, so the viewer's own rows are marked here. */
function markOwnRows() {
  const { you, youLabel } = root.dataset;
  for (const person of root.querySelectorAll(`#results [data-entrant="${you}"]`)) {
    const row = person.closest(".player, tr, li");
    row.classList.add("mine");
    row.classList.remove("away");
    for (const label of person.querySelectorAll(".label")) label.remove();
    person.querySelector("bdi").after(Object.assign(document.createElement("small"), { className: "label", textContent: youLabel }));
  }
}

/** As each round of a wide bracket begins, bring it to the middle. */
function scrollToRound() {
  const round = root.querySelector(".bracket .current") ?? root.querySelector(".bracket > :last-child");
  const name = round?.querySelector("h3").textContent;
  if (name === roundInView) return;
  roundInView = name;
  const middle = (element) => element.getBoundingClientRect().left + element.offsetWidth / 2;
  round.parentElement.scrollBy(middle(round) - middle(round.parentElement), 0);
}

/** A host's main action is to send the link, until enough people have come. */
function showMainAction() {
  const [start, share] = ["start", "share"].map((id) => document.getElementById(id));
  if (start) share.classList.toggle("primary", !start.classList.toggle("primary", Boolean(root.querySelector("[data-can-start]"))));
}

function finishDrawing() {
  showMainAction();
  markOwnRows();
  showTimes(root);
  scrollToRound();
}

root.addEventListener("drawn", finishDrawing);
finishDrawing();
if (root.closest(".big-screen")) scrollInTurn();
else offerInvitation();
