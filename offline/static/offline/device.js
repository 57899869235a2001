// Stands in for the server on a game's page. Python works each answer out, and it is saved before the page gets it.

import { fields } from "../site/network.js";
import { toast } from "../site/notices.js";
import { preferences, setAvatar, setPreference } from "./preferences.js";
import { changeGame, findGame } from "./storage.js";
import { whatWentWrong } from "./texts.js";

const TRY_AGAIN = 3000;
const SETTERS = { preference: setPreference, avatar: setAvatar };

export class Device {
  // One question at a time, since each starts from what the last one saved.
  queue = Promise.resolve();
  // The board, once it has started.
  follower = null;
  // When a computer is next to play: in how many seconds, and at which version.
  wake = null;

  constructor(id, python) {
    Object.assign(this, { id, python, otherTabs: new BroadcastChannel(`offline-game-${id}`) });
  }

  /** As live/connection.js has it. */
  follow(follower) {
    this.follower = follower;
    this.otherTabs.onmessage = () => this.catchUp();
    document.addEventListener("visibilitychange", () => document.hidden || this.catchUp());
    this.planWake(this.wake);
  }

  /** Show the game as it is saved. If it is still at the version `due`, the computers play first. */
  async catchUp(due = "") {
    try {
      const values = fields(document.getElementById("play"), { version: parseInt(this.follower.stamp()), due });
      this.follower.show(await this.ask("catch-up", Object.fromEntries(values)));
    } catch (error) {
      toast(whatWentWrong(error));
      if (due) this.timer = setTimeout(() => this.catchUp(due), TRY_AGAIN);
    }
  }

  /** In place of `fetch`. The page's own addresses are relative, and those of the site's records go to the site. */
  async fetch(address, options) {
    if (address.startsWith("/offline/")) return fetch(address, options);
    const [action, values] = [address.split("/").at(-2), Object.fromEntries(options.body ?? [])];
    try {
      return new Response(action in SETTERS ? SETTERS[action](values) : (await this.ask(action, values)).html);
    } catch (error) {
      return new Response(JSON.stringify({ detail: whatWentWrong(error) }), { status: 409 });
    }
  }

  ask(action, values = {}) {
    const answering = this.queue.then(() => this.askNow(action, values));
    this.queue = answering.catch(() => {});
    return answering;
  }

  async askNow(action, values) {
    for (;;) {
      const game = await findGame(this.id);
      // It was deleted in another tab.
      if (!game) return new Promise(() => location.replace("/offline/"));
      const question = { action, fields: values, saved: game.saved, start: game.start };
      const answer = await this.python.call("answer", { ...question, language: document.documentElement.lang, preferences: preferences() });
      if (answer.changes && !(await changeGame(game, answer.changes))) continue;
      if (answer.changes) this.otherTabs.postMessage("changed");
      if (answer.wake?.due !== this.wake?.due) this.planWake(answer.wake);
      return answer;
    }
  }

  planWake(wake) {
    this.wake = wake;
    clearTimeout(this.timer);
    if (wake && this.follower) this.timer = setTimeout(() => this.catchUp(String(wake.due)), wake.seconds * 1000);
  }
}
