// Shows the tables that the server sends, in order: first each one's steps, animated, then the table itself.

import * as clock from "./clock.js";
import { confetti } from "./confetti.js";
import * as narration from "./narration.js";
import { Pieces, tumble } from "./pieces.js";
import { speed } from "./preferences.js";
import { play } from "./sound.js";

// Milliseconds at normal speed. A computer's roll and move come to about 0.9 s.
const TUMBLE = 300;
const READ_DIE = 200;
const HOP = 115;
const READ_PASS = 600;
const FLIGHT = 520;
const PACES = { normal: 1, fast: 0.4, instant: 0 };
const LOOK_AT_RESULT = 1200;
// A longer backlog, as after a spell offline, is skipped rather than played.
const MOST_STEPS_TO_PLAY = 16;

const byId = (id) => document.getElementById(id);
const game = byId("game");
const pieces = new Pieces(game);
const title = document.title;

const waiting = [];
let showing = null;
let hurried = false;
let wakeUp = () => {};
// The die that is on show, as "roll number:face", so that it tumbles only once.
let dieOnShow;
// The player's own move, set going before the server has answered.
let started = null;

/** The script of the table on show, and that of the newest one received. */
export let shown = JSON.parse(byId("table").dataset.script);
export let latest = shown;
let shownHtml = byId("table").outerHTML;

export const isBusy = () => showing !== null;

const ms = (normal) => (hurried || document.hidden ? 0 : normal * PACES[speed()]);

function pause(normal) {
  return ms(normal) && new Promise((resolve) => setTimeout((wakeUp = resolve), ms(normal)));
}

export function receive(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const script = JSON.parse(page.getElementById("table").dataset.script);
  if (script.version <= latest.version) return script;
  const steps = script.steps.filter((step) => step.version > latest.version);
  waiting.push({ html, script, steps });
  latest = script;
  clock.wind(script.clock, script.yours);
  showing ??= showAll();
  return script;
}

/** Skip to the newest table. */
export async function hurry() {
  if (!showing) return;
  hurried = true;
  wakeUp();
  for (const animation of game.getAnimations({ subtree: true })) {
    if (!(animation instanceof CSSAnimation)) animation.finish();
  }
  await showing;
}

export function startRoll() {
  byId("table").classList.add("moving");
  byId("face").setAttribute("href", "#face-0");
  started = { rolling: true, done: tumble(byId("face").parentNode, ms(TUMBLE)) };
  play("roll");
}

export function startMove(token, route) {
  byId("table").classList.add("moving");
  byId("undo")?.removeAttribute("aria-disabled");
  narration.say(pieces.showTurn(shown.turn, shown.die).dataset.turn, byId("said").textContent);
  const id = `${shown.turn}-${token}`;
  started = { number: shown.rolls, id, done: walk(id, route) };
}

/** After an action that came to nothing, put back whatever was set going. */
export function restore() {
  if (showing) return;
  swap(shownHtml);
  game.dispatchEvent(new Event("shown"));
}

function walk(id, route) {
  if (ms(HOP)) route.forEach((_, square) => play("hop", ((square + 1) * ms(HOP)) / 1000));
  return pieces.walk(id, route, ms(HOP));
}

async function showAll() {
  await null; // so that `showing` is set before any of this runs
  try {
    while (waiting.length) {
      const { html, script, steps } = waiting.shift();
      hurried ||= steps.length + waiting.length > MOST_STEPS_TO_PLAY;
      for (const step of steps) await showStep(step);
      if (script.die && script.rolls >= shown.rolls) await showDie(script.rolls, script.turn, script.die);
      showTable(html, script);
    }
  } finally {
    showing = null;
    hurried = false;
  }
  game.dispatchEvent(new Event("shown"));
}

async function showDie(number, seat, die) {
  if (dieOnShow === `${number}:${die}`) return false;
  dieOnShow = `${number}:${die}`;
  const yard = pieces.showTurn(seat, die);
  const [, colour] = yard.classList;
  byId("table").className = `table moving ${colour}`;
  byId("face")?.setAttribute("href", `#face-${die}`);
  if (game.dataset.takeBack === "until_next_roll") byId("undo")?.setAttribute("aria-disabled", "true");
  narration.say(yard.dataset.turn, byId("said").textContent);
  if (started?.rolling) {
    const { done } = started;
    started = null;
    await done;
  } else if (ms(TUMBLE)) {
    play("roll");
    tumble(byId("face")?.parentNode, ms(TUMBLE));
    tumble(yard.querySelector(".face"), ms(TUMBLE));
    await pause(TUMBLE);
  }
  return true;
}

async function showStep(step) {
  const rolled = await showDie(step.number, step.seat, step.die);
  byId("table").classList.add("moving");
  byId("said").textContent = step.text;
  narration.log(step);
  const walks = Object.entries(step.walks);
  if (step.kind === "lost") play("lost");
  if (!walks.length || step.kind === "lost") await pause(READ_PASS);
  else if (rolled) await pause(READ_DIE);
  const isStarted = (id) => started?.number === step.number && started.id === id;
  // The pause keeps the pace when motion is reduced, and nothing hops.
  await Promise.all(
    walks.flatMap(([id, route]) => (isStarted(id) ? started.done : [walk(id, route), pause(HOP * route.length)])),
  );
  started = null;
  if (step.kind === "capture" || step.kind === "home") {
    if (!hurried) play(step.kind);
    pieces.shock(walks[0][1].at(-1), step.colour, ms(FLIGHT));
  }
  await pieces.arrange(step, ms(FLIGHT));
}

function showTable(html, script) {
  const wasYours = shown.yours;
  if (script.warning && script.warning !== shown.warning) narration.bubble(script.warning, 6);
  shown = script;
  shownHtml = html;
  swap(html);
  narration.cutLog(script.rolls);
  narration.refreshWords();
  if (script.yours || script.turn === null) {
    narration.announce(byId("said").textContent);
    narration.announce(byId("prompt").textContent);
  }
  if (script.turn === null) {
    // A tap meant for Roll must not land on Play again.
    game.classList.add("just-ended");
    setTimeout(() => game.classList.remove("just-ended"), LOOK_AT_RESULT);
  }
  if (script.won) {
    play("win");
    confetti();
  } else if (script.yours && !wasYours && "duelling" in game.dataset) {
    play("turn");
  }
}

function swap(html) {
  const table = byId("table");
  htmx.swap(table, html, { swapStyle: "morph", swapDelay: 0, settleDelay: 0 }, { contextElement: table });
  started = null;
  settle();
}

function settle() {
  dieOnShow = shown.die && `${shown.rolls}:${shown.die}`;
  document.title = shown.yours && !("local" in game.dataset) ? `● ${game.dataset.yourTurn} · ${title}` : title;
  clock.tick();
}

clock.wind(shown.clock, shown.yours);
settle();
