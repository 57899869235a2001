// A task of the lesson. Its form works without this, which adds taps on the board, and shows each roll and move.

import { showLanding } from "../games/effects.js";
import { animate, Pieces } from "../games/pieces.js";
import { play, prepareSound } from "../games/sound.js";
import { tumble } from "../games/tumble.js";
import { morph } from "../live/parts.js";
import { ask } from "../site/network.js";
import { toastFailure } from "../site/notices.js";
import { forgetChoice, offerChoices } from "./choosing.js";

// Milliseconds. They are longer than in a game, so that a learner can count the squares.
const TUMBLE = 550;
const HOP = 220;
const FLIGHT = 650;
const NOD = 300;

const byId = (id) => document.getElementById(id);
const form = byId("task");
const task = () => form.firstElementChild;
let isBusy = false;

function say(text) {
  if (isBusy) return;
  byId("cue").textContent = text;
  nod();
}

/** The words may be the same as before, and must be noticed all the same. */
const nod = () => animate(byId("cue"), { transform: ["scale(1)", "scale(1.08)", "scale(1)"] }, NOD);

function showRoll() {
  const face = form.querySelector("#roll .face");
  face.setAttribute("href", `#face-${task().dataset.die}`);
  play("roll");
  return tumble(face, TUMBLE);
}

/** A move that does not solve the task has no step, and is not made. */
async function showMove(step) {
  if (!step) return;
  const [[id, route]] = Object.entries(step.walks);
  const pieces = new Pieces(form);
  task().classList.add("moving");
  route.forEach((_, square) => play("hop", ((square + 1) * HOP) / 1000));
  await pieces.walk(id, route, HOP);
  if (step.kind) play(step.kind);
  showLanding(byId("effects"), step, FLIGHT);
  await pieces.arrange(step, FLIGHT);
}

/** Fetch the page that the button leads to, while its roll or move is shown. */
async function press({ name, value }) {
  forgetChoice();
  const [address, before] = [`?${name}=${value}`, task().outerHTML];
  const shown = name === "token" ? showMove(JSON.parse(task().dataset.script)[value]) : showRoll();
  const [{ ok, status, text }] = await Promise.all([ask(address), shown]);
  const next = ok && new DOMParser().parseFromString(text, "text/html").getElementById("task");
  const effects = [...byId("effects").children];
  morph(task(), next ? next.firstElementChild.outerHTML : before);
  if (!next) return toastFailure(status, text);
  byId("effects").append(...effects);
  // So a reload keeps the place, and Back leads to the task before.
  history.replaceState(null, "", address);
  if (!form.querySelector(".choice:focus")) form.querySelector("[autofocus]").focus();
  nod();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isBusy) return;
  isBusy = true;
  try {
    await press(event.submitter);
  } finally {
    isBusy = false;
  }
});

form.addEventListener("click", ({ target }) => {
  if (byId("roll") && target.closest("#pieces")) say(task().dataset.missed);
});

// A key that is held down would run through the whole lesson.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

offerChoices(say);
prepareSound();
