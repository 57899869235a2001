// Shows the tables that the server sends, in order: first each one's steps, animated, then the table itself.

import { morph } from "../live/parts.js";
import { showInTitle } from "../site/notices.js";
import { Cards } from "./cards.js";
import { Clocks } from "./clocks.js";
import { confetti } from "./effects.js";
import { tellChanges } from "./narration.js";
import { Pace } from "./pace.js";
import { rollIn } from "./rolls.js";
import { play } from "./sound.js";
import { Steps } from "./steps.js";

const LOOK_AT_RESULT = 1200;
// A longer backlog, as after being offline, is skipped rather than played.
const MOST_STEPS_TO_PLAY = 24;

const byId = (id) => document.getElementById(id);

/** A table has the fields of its script, from games/presentation/scene.py, and its markup. */
function tableIn(page) {
  const { dataset, outerHTML: html } = page.getElementById("table");
  return { ...JSON.parse(dataset.script), html, seats: dataset.seats, pieces: page.getElementById("pieces").innerHTML };
}

/** It sends the event "shown" each time that the board comes to rest. */
export class Display extends EventTarget {
  // The table that is on the page, and the newest one received.
  shown = tableIn(document);
  latest = this.shown;
  waiting = [];
  // Resolves when no table is waiting.
  showing = null;
  wantsResult = false;
  // If this is set, it is awaited before each step, and no backlog is skipped.
  beforeStep = null;
  pace = new Pace();
  cards = new Cards(byId("cards"));
  clocks = new Clocks();

  constructor(game) {
    super();
    this.game = game;
    this.steps = new Steps(game, this.pace, this.cards);
    this.clocks.restart(this.shown);
    this.followTable();
  }

  get isBusy() {
    return this.showing !== null;
  }

  /** Queue a table, and return it. `latestBefore` is what `latest` was when the request was sent. */
  receive(html, latestBefore) {
    const { latest } = this;
    const table = tableIn(new DOMParser().parseFromString(html, "text/html"));
    // Signing in or out in another tab has changed who is looking, and with that the whole page.
    if (table.seats !== latest.seats) location.reload();
    // Only an answer that another has overtaken is out of date. After a restore, a lower version is the true one.
    if (latest !== latestBefore && table.version <= latest.version) return table;
    this.clocks.restart(table);
    if (table.version === latest.version && table.pieces === latest.pieces) return table;
    this.waiting.push({ table, steps: table.steps.filter((step) => step.version > latest.version) });
    this.latest = table;
    if (document.hidden) this.showTurnInTitle(table);
    this.showing ??= this.showWaiting();
    return table;
  }

  /** Go back to `layout`, and play `steps`, which lead from there to the table that is on the page. */
  replay(layout, steps) {
    const table = this.shown;
    this.shown = { ...table, won: false };
    this.game.classList.remove("finished");
    this.steps.goBackTo(layout);
    this.waiting.push({ table, steps });
    this.showing = this.showWaiting();
  }

  /** Skip to the newest table. */
  async skipAnimations() {
    if (this.isBusy) this.pace.skip(this.game);
    await this.showing;
  }

  skipToResult() {
    this.wantsResult = true;
    this.skipAnimations();
  }

  /** After an action that came to nothing, put back whatever was started. */
  putBack() {
    if (this.isBusy) return;
    this.draw();
    this.dispatchEvent(new Event("shown"));
  }

  async showWaiting() {
    await null; // so that `showing` is set before any of this runs
    try {
      while (this.waiting.length) {
        const { table, steps } = this.waiting.shift();
        // Someone who has finished may watch the computers play for the other places.
        const isWatching = this.beforeStep || (this.shown.playsOut && !this.wantsResult);
        this.pace.isSkipping ||= !isWatching && steps.length + this.waiting.length > MOST_STEPS_TO_PLAY;
        for (const step of steps) {
          await this.beforeStep?.(step);
          await this.steps.show(step);
        }
        if (table.die && table.rolls >= this.shown.rolls) await this.steps.showRoll(table.turn, rollIn(table));
        this.show(table);
      }
    } finally {
      this.showing = null;
      this.pace.isSkipping = false;
    }
    this.dispatchEvent(new Event("shown"));
  }

  show(table) {
    const { game, shown: before } = this;
    this.shown = table;
    this.draw();
    tellChanges(before, table);
    if (table.turn === null) {
      // A tap meant for Roll must not land on Play again.
      game.classList.add("just-ended");
      setTimeout(() => game.classList.remove("just-ended"), LOOK_AT_RESULT);
    }
    if (table.won && !before.won) {
      play("win");
      confetti();
    } else if (table.yours && !before.yours && "online" in game.dataset) {
      play("turn");
    }
  }

  draw() {
    morph(byId("table"), this.shown.html);
    this.followTable();
  }

  /** Bring the rest of the page to the table that is on it. */
  followTable() {
    const { game, shown } = this;
    game.classList.toggle("finished", shown.turn === null);
    game.classList.toggle("only-watching", !byId("dock"));
    this.showTurnInTitle(shown);
    this.steps.startFrom(shown);
    this.cards.show(shown);
  }

  showTurnInTitle({ yours }) {
    const { dataset } = this.game;
    showInTitle("turn", yours && !("local" in dataset) && dataset.yourTurn);
  }
}
