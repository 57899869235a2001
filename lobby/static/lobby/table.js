// A table, on its own page or on an end screen. The event stream says when it changes, and a slow poll
// keeps the player present.

import { Stream } from "../games/stream.js";
import { keepScreenOn } from "../site/screen_on.js";
import { ignoreSecondClicks, Wait } from "./waiting.js";

const EVERY = 5000;

customElements.define(
  "live-table",
  class extends HTMLElement {
    connectedCallback() {
      // An end screen arrives with its children still to be added.
      this.started ??= setTimeout(() => this.start());
    }

    start() {
      const wait = new Wait(this, this.querySelector("form"), EVERY, () => (document.hidden ? {} : { looking: "" }));
      wait.form.addEventListener("formdata", ({ formData }) => formData.set("will_poll", ""));
      ignoreSecondClicks(this);
      this.showNewsInTitle();
      keepScreenOn(5);
      document.body.addEventListener("game-message", ({ detail: [kind] }) => kind === "table" && wait.ask());
      // An end screen hears through its game's stream.
      if (!("stream" in this.dataset)) return;
      const stream = new Stream({ onVersion: () => wait.ask(), onLost() {}, path: this.dataset.stream });
      // A browser allows a site only six connections, so a hidden tab gives up its stream.
      const tend = () => (document.hidden ? stream.close() : stream.keepOpen());
      setInterval(tend, 500);
      addEventListener("online", () => stream.close());
      addEventListener("pagehide", () => stream.close());
      tend();
    }

    showNewsInTitle() {
      const usual = document.title;
      const show = () => {
        const { news } = this.querySelector("#state").dataset;
        document.title = document.hidden && news ? `● ${news} · ${usual}` : usual;
      };
      this.addEventListener("updated", show);
      document.addEventListener("visibilitychange", show);
    }
  },
);
