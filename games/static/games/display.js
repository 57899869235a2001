// Shows the tables that the server sends, in order: first each one's steps, animated, then the table itself.

import { morph } from "../live/parts.js";
import * as cards from "./cards.js";
import * as clock from "./clock.js";
import { confetti } from "./confetti.js";
import * as cover from "./cover.js";
import { showLanding } from "./effects.js";
import * as narration from "./narration.js";
import { Pieces } from "./pieces.js";
import { speed } from "./preferences.js";
import { play } from "./sound.js";
import { tumble } from "./tumble.js";

// Milliseconds at normal speed. A computer's roll and move come to about 0.9 s.
const TUMBLE = 300;
const READ_DIE = 200;
const HOP = 115;
const READ_THIRD_SIX = 600;
// A roll that moves nothing takes about half as long.
const READ_PASS = 170;
const FLIGHT = 520;
const PACES = { normal: 1, fast: 0.4, instant: 0 };
const LOOK_AT_RESULT = 1200;
// A longer backlog, as after being offline, is skipped rather than played.
const MOST_STEPS_TO_PLAY = 24;

const byId = (id) => document.getElementById(id);
const game = byId("game");
const pieces = new Pieces(game);
const title = document.title;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const waiting = [];
let showing = null;
let isSkipping = false;
let wantsResult = false;
let endPause = () => {};
// The die that is showing, as "roll number:face", so that it tumbles only once.
let shownDie;
// The player's own move, started before the server has answered.
let started = null;

/** The script of the table that is showing, and that of the newest one received. */
export let shown = JSON.parse(byId("table").dataset.script);
export let latest = shown;
let shownHtml = byId("table").outerHTML;
let latestPieces = byId("pieces").innerHTML;

export const isBusy = () => showing !== null;
export const showsLatestDie = () => shownDie === `${latest.rolls}:${latest.die}`;

const ms = (normal) => (isSkipping || document.hidden ? 0 : normal * PACES[speed()]);

function pause(normal) {
  return ms(normal) && new Promise((resolve) => setTimeout((endPause = resolve), ms(normal)));
}

/** Queue a table, and return its script. `latestBefore` is what `latest` was when the request was sent. */
export function receive(html, latestBefore) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const { dataset } = page.getElementById("table");
  const script = JSON.parse(dataset.script);
  const newPieces = page.getElementById("pieces").innerHTML;
  // Signing in or out in another tab has changed who is looking, and with that the whole page.
  if (dataset.seats !== byId("table").dataset.seats) location.reload();
  // Only an answer that another has overtaken is out of date. After a restore, a lower version is the true one.
  if (latest !== latestBefore && script.version <= latest.version) return script;
  clock.restart(script);
  cover.restart(script.coverIn);
  if (script.version === latest.version && newPieces === latestPieces) return script;
  const steps = script.steps.filter((step) => step.version > latest.version);
  waiting.push({ html, script, steps });
  latest = script;
  latestPieces = newPieces;
  showing ??= showAll();
  return script;
}

/** Skip to the newest table. */
export async function skipAnimations() {
  if (!showing) return;
  isSkipping = true;
  endPause();
  for (const animation of game.getAnimations({ subtree: true })) {
    if (!(animation instanceof CSSAnimation)) animation.finish();
  }
  await showing;
}

export function skipToResult() {
  wantsResult = true;
  skipAnimations();
}

export function startRoll() {
  byId("table").classList.add("moving");
  byId("face").setAttribute("href", "#face-0");
  throwDie(pieces.showTurn(shown.turn, 0));
  started = { rolling: true, done: pause(TUMBLE) };
}

/** The die shows its number by the end of TUMBLE, and takes a little longer to lie still. */
function throwDie(yard) {
  play("roll");
  for (const face of [byId("face"), yard.querySelector(".face")]) tumble(face, 1.4 * ms(TUMBLE));
}

/** Returns the milliseconds until the token lands. */
export function startMove(token, route) {
  byId("table").classList.add("moving");
  byId("undo")?.removeAttribute("aria-disabled");
  narration.say(pieces.showTurn(shown.turn, shown.die).dataset.turn, byId("said").textContent);
  const id = `${shown.moving}-${token}`;
  started = { number: shown.rolls, id, done: walk(id, route) };
  return ms(HOP) * Math.max(route.length, 2);
}

/** After an action that came to nothing, put back whatever was started. */
export function putBack() {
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
      // Someone who has finished may watch the computers play for the other places.
      const isWatching = shown.playsOut && !wantsResult;
      isSkipping ||= !isWatching && steps.length + waiting.length > MOST_STEPS_TO_PLAY;
      for (const step of steps) await showStep(step);
      if (script.die && script.rolls >= shown.rolls) await showDie(script.rolls, script.turn, script.die);
      showTable(html, script);
    }
  } finally {
    showing = null;
    isSkipping = false;
  }
  game.dispatchEvent(new Event("shown"));
}

async function showDie(number, seat, die) {
  if (shownDie === `${number}:${die}`) return false;
  shownDie = `${number}:${die}`;
  const yard = pieces.showTurn(seat, die);
  cards.showTurn(seat);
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
    throwDie(yard);
    await pause(TUMBLE);
  }
  cards.showRoll(number, seat, die);
  return true;
}

async function showStep(step) {
  const rolled = await showDie(step.number, step.seat, step.die);
  byId("table").classList.add("moving");
  byId("said").textContent = step.text;
  narration.log(step);
  const walks = Object.entries(step.walks);
  if (step.kind === "lost") play("lost");
  if (step.kind === "lost") await pause(READ_THIRD_SIX);
  else if (!walks.length) await pause(READ_PASS);
  else if (rolled) await pause(READ_DIE);
  const isStarted = (id) => started?.number === step.number && started.id === id;
  // The pause keeps the pace when motion is reduced, and nothing hops.
  await Promise.all(
    walks.flatMap(([id, route]) => (isStarted(id) ? started.done : [walk(id, route), pause(HOP * route.length)])),
  );
  started = null;
  if (step.kind === "capture" || step.kind === "home") {
    if (!isSkipping) play(step.kind);
    showLanding(byId("effects"), step, ms(FLIGHT));
  }
  cards.showStep(step, ms(FLIGHT));
  narration.explain(step.tips ?? []);
  await pieces.arrange(step, ms(FLIGHT));
  if (step.kind && (ms(FLIGHT) < FLIGHT || reducedMotion.matches)) narration.showNews(step);
}

function showTable(html, script) {
  const before = shown;
  if (script.warning !== before.warning) narration.showWarning(script.warning);
  const news = script.absent.filter((text) => !before.absent.includes(text));
  if (news.length && script.turn !== null) narration.showBubble(news.join(" "), 5);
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
    // A tip about the last moves would cover the result.
    narration.showBubble("");
    narration.clearNews();
    // A tap meant for Roll must not land on Play again.
    game.classList.add("just-ended");
    setTimeout(() => game.classList.remove("just-ended"), LOOK_AT_RESULT);
  }
  if (script.won && !before.won) {
    play("win");
    confetti();
  } else if (script.yours && !before.yours && "online" in game.dataset) {
    play("turn");
  }
}

function swap(html) {
  morph(byId("table"), html);
  started = null;
  afterSwap();
}

function afterSwap() {
  game.classList.toggle("finished", shown.turn === null);
  game.classList.toggle("only-watching", !byId("dock"));
  shownDie = shown.die && `${shown.rolls}:${shown.die}`;
  document.title = shown.yours && !("local" in game.dataset) ? `● ${game.dataset.yourTurn} · ${title}` : title;
  cards.show(shown);
}

clock.restart(shown);
cover.restart(shown.coverIn);
narration.showWarning(shown.warning);
afterSwap();
