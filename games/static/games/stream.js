// Keeps a game's or a table's event stream open, and replaces it when it fails or goes silent.

import { backoff } from "../site/network.js";

// The server sends a heartbeat every 10 s.
const LONGEST_SILENCE = 23_000;
const LONGEST_WAIT_SECONDS = 16;

export class Stream {
  source = null;
  heardAt = 0;
  failures = 0;
  waitUntil = 0;

  /** `onVersion` gets each version that the server announces. `onLost` says that some may have been missed. */
  constructor({ onVersion, onLost, path = "events/" }) {
    this.path = path;
    this.onVersion = onVersion;
    this.onLost = onLost;
  }

  get isOpen() {
    return this.source?.readyState === EventSource.OPEN;
  }

  /** Call this often, for as long as the stream is wanted. */
  keepOpen() {
    if (this.source && Date.now() - this.heardAt > LONGEST_SILENCE) {
      this.close();
      this.onLost();
    }
    if (!this.source && Date.now() >= this.waitUntil) this.open();
  }

  /** The next `keepOpen` opens another at once. */
  close() {
    this.source?.close();
    this.source = null;
    this.waitUntil = 0;
  }

  open() {
    this.source = new EventSource(`${this.path}?messages`);
    this.heardAt = Date.now();
    this.listen("heartbeat", () => {});
    this.listen("message", (data) => this.onVersion(Number(data)));
    this.listen("game-message", (data) => {
      document.body.dispatchEvent(new CustomEvent("game-message", { detail: data.split(" ") }));
    });
    // The browser's own retry gives up after a 503, and otherwise has every page return at the same moment.
    this.source.onerror = () => {
      this.close();
      this.failures += 1;
      this.waitUntil = Date.now() + backoff(this.failures, LONGEST_WAIT_SECONDS);
      this.onLost();
    };
  }

  listen(type, handle) {
    this.source.addEventListener(type, ({ data }) => {
      this.heardAt = Date.now();
      this.failures = 0;
      handle(data);
    });
  }
}
