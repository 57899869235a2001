// Animates the rolls and moves that lead from one table to the next.

import { showCaptor, showLanding } from "./effects.js";
import * as narration from "./narration.js";
import { isStill, Pieces } from "./pieces.js";
import { rollIn, showFaces, UNKNOWN } from "./rolls.js";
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

const byId = (id) => document.getElementById(id);
const keyOf = ({ number, dice }) => `${number}:${dice}`;

/** A step's layout, but with its token still at the end of its walk. */
function beforeGoingHome(step) {
  const [[id, route]] = Object.entries(step.walks);
  const places = step.places.map((own, seat) => own.map((place, token) => (`${seat}-${token}` === id ? [...route.at(-1), 1] : place)));
  return { ...step, places };
}

export class Steps {
  // The key of the roll that is showing, so that it tumbles only once.
  roll = null;
  // The player's own roll or move, started before the server has answered.
  started = null;

  constructor(game, pace, cards) {
    Object.assign(this, { game, pace, cards, pieces: new Pieces(game) });
  }

  /** Call this when a table has been put on the page. */
  startFrom(table) {
    this.roll = table.die && keyOf(rollIn(table));
    this.started = null;
  }

  /** `layout` has the places and standings of an earlier position, as a step has. */
  goBackTo(layout) {
    this.roll = null;
    byId("table").classList.add("moving");
    byId("said").textContent = "";
    this.pieces.arrange(layout, 0);
    this.cards.showStandings(layout.standings);
  }

  showsRoll(roll) {
    return this.roll === keyOf(roll);
  }

  startRoll(table) {
    byId("table").classList.add("moving");
    showFaces(byId("roll"), UNKNOWN);
    this.throwDice(this.pieces.showTurn(table.turn, UNKNOWN));
    this.started = { isRoll: true, done: this.pace.pause(TUMBLE) };
  }

  /** Returns the milliseconds until the token lands. */
  startMove(table, token, route) {
    byId("table").classList.add("moving");
    byId("undo")?.removeAttribute("aria-disabled");
    byId("prompt").textContent = this.pieces.showTurn(table.turn, rollIn(table)).dataset.turn;
    const id = `${table.moving}-${token}`;
    this.started = { number: table.rolls, id, done: this.walk(id, route) };
    return this.pace.ms(HOP) * Math.max(route.length, 2);
  }

  /** Resolves with whether the roll is new. */
  async showRoll(seat, roll) {
    const yard = this.pieces.showTurn(seat, roll);
    showFaces(byId("roll"), roll);
    // It had the colour of whoever rolled before, and now takes the table's.
    byId("roll")?.setAttribute("class", "roll");
    if (this.showsRoll(roll)) return false;
    this.roll = keyOf(roll);
    const { colours, takeBack } = this.game.dataset;
    this.cards.showTurn(seat);
    byId("table").className = `table moving ${colours.split(" ")[seat]}`;
    if (takeBack === "until_next_roll") byId("undo")?.setAttribute("aria-disabled", "true");
    byId("prompt").textContent = yard.dataset.turn;
    if (this.started?.isRoll) {
      const { done } = this.started;
      this.started = null;
      await done;
    } else if (this.pace.ms(TUMBLE)) {
      this.throwDice(yard);
      await this.pace.pause(TUMBLE);
    }
    return true;
  }

  async show(step) {
    const { pace } = this;
    const isNewRoll = await this.showRoll(step.seat, rollIn(step));
    byId("table").classList.add("moving");
    byId("said").textContent = step.text;
    narration.log(step);
    const walks = Object.entries(step.walks);
    if (step.kind === "lost") play("lost");
    if (step.kind === "lost") await pace.pause(READ_THIRD_SIX);
    else if (!walks.length) await pace.pause(READ_PASS);
    else if (isNewRoll) await pace.pause(READ_DIE * rollIn(step).dice.length);
    await Promise.all(walks.flatMap(([id, route]) => this.walkUnlessStarted(step.number, id, route)));
    this.started = null;
    if (step.kind === "capture" || step.kind === "home") {
      if (!pace.isSkipping) play(step.kind);
      showLanding(byId("effects"), step, pace.ms(FLIGHT));
    }
    this.cards.showStep(step, pace.ms(FLIGHT));
    narration.explain(step.tips ?? []);
    // The captor waits where it is until its victim has left, so that each can be followed.
    if (step.captor) await this.pieces.arrange(beforeGoingHome(step), pace.ms(FLIGHT));
    await this.pieces.arrange(step, pace.ms(FLIGHT));
    if (step.captor && !pace.isSkipping) play("home");
    showCaptor(byId("effects"), step, pace.ms(FLIGHT));
    if (step.kind && (pace.ms(FLIGHT) < FLIGHT || isStill(FLIGHT))) narration.showNews(step);
  }

  /** A die shows its number by the end of TUMBLE, and takes a little longer to lie still. */
  throwDice(yard) {
    play("roll");
    for (const face of [...this.game.querySelectorAll("#roll .face"), ...yard.querySelectorAll(".face")]) tumble(face, 1.4 * this.pace.ms(TUMBLE));
  }

  walkUnlessStarted(number, id, route) {
    if (this.started?.number === number && this.started.id === id) return this.started.done;
    // The pause keeps the pace when motion is reduced, and nothing hops.
    return [this.walk(id, route), this.pace.pause(HOP * route.length)];
  }

  walk(id, route) {
    const hop = this.pace.ms(HOP);
    if (hop) route.forEach((_, square) => play("hop", ((square + 1) * hop) / 1000));
    return this.pieces.walk(id, route, hop);
  }
}
