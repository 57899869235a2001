// The tab's one live connection. It tells the server which parts the page has, and hands each its changes.
// While the WebSocket is not open, the page asks for the same by requests, which also find out what is wrong.

import { backoff, isBackingOff, isFailing, record, request } from "../site/network.js";

const ADDRESS = "/live/";
const CHECK_EVERY = 500;
const ASK_EVERY = 3000;
// The server sends a heartbeat at least every 10 s.
const LONGEST_SILENCE = 23_000;
const LONGEST_WAIT_SECONDS = 16;
// A page that is still here this long after it began to leave has been stopped.
const LEAVING_TAKES = 15_000;

/** Requests give this, so that the server does not also send the page what it gets in their answers. */
export const pageId = Math.random().toString(36).slice(2);

/** Once a form is sent, its own answer says where to go. */
const isSending = () => window.isSending();

class Connection {
  // By the name of their part.
  followers = new Map();
  socket = null;
  heardAt = 0;
  failures = 0;
  openAt = 0;
  askAt = 0;
  leavingUntil = 0;
  hasGone = false;
  // Whether the server said to go somewhere while a form was being sent.
  hasStayed = false;
  // Messages are unpacked in their own time, and must still be shown in order.
  inOrder = Promise.resolve();

  get isOpen() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  report() {
    const parts = Object.fromEntries([...this.followers.values()].map((each) => [each.token, each.stamp()]));
    const state = Date.now() < this.leavingUntil ? "leaving" : document.hidden ? "hidden" : "looking";
    return JSON.stringify({ state, parts });
  }

  reportAsForm() {
    return new URLSearchParams({ report: this.report(), page: pageId, csrfmiddlewaretoken: window.csrfToken() });
  }

  sendReport() {
    if (this.isOpen) this.socket.send(this.report());
    else this.askAt = Math.min(this.askAt, Date.now() + CHECK_EVERY);
  }

  check() {
    if (!this.followers.size || this.hasGone) return;
    if (this.socket && Date.now() - this.heardAt > LONGEST_SILENCE) this.close();
    if (this.leavingUntil && Date.now() >= this.leavingUntil) this.stay();
    if (this.hasStayed && !isSending()) this.stay();
    if (isBackingOff()) return;
    if (!this.socket && Date.now() >= this.openAt) this.open();
    if (Date.now() >= this.askAt && (!this.isOpen || isFailing())) this.ask();
  }

  open() {
    const gzip = window.DecompressionStream ? "&gzip=1" : "";
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${ADDRESS}?page=${pageId}${gzip}`);
    Object.assign(this, { socket, heardAt: Date.now(), askAt: Math.max(this.askAt, Date.now() + ASK_EVERY) });
    socket.onopen = () => this.sendReport();
    const show = (text) => {
      this.show(text);
      // It was being unpacked when its connection closed, so it says nothing of the time since.
      if (this.socket !== socket) this.noteGap();
    };
    socket.onmessage = ({ data }) => {
      Object.assign(this, { heardAt: Date.now(), failures: 0 });
      if (data === "") socket.send("");
      else this.inOrder = this.inOrder.then(() => unpack(data)).then(show).catch(reportError);
    };
    socket.onclose = () => {
      this.close();
      this.failures += 1;
      this.openAt = Date.now() + backoff(this.failures, LONGEST_WAIT_SECONDS);
      this.askAt = Math.min(this.askAt, this.openAt - CHECK_EVERY);
    };
  }

  /** The next check opens another. */
  close() {
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    Object.assign(this, { socket: null, openAt: 0 });
    this.noteGap();
  }

  noteGap() {
    for (const follower of this.followers.values()) follower.onGap?.();
  }

  /** A connection may have died while the phone slept or changed network, and nothing would say so. */
  reopen() {
    this.close();
    Object.assign(this, { openAt: 0, askAt: 0 });
    this.check();
  }

  async ask() {
    this.askAt = Infinity;
    const { ok, text } = await request(ADDRESS, this.reportAsForm());
    this.askAt = Date.now() + (isFailing() ? 0 : ASK_EVERY);
    if (!ok) return this.noteGap();
    text.split("\n").filter(Boolean).forEach((line) => this.show(line));
    // The WebSocket may have opened meanwhile, and brought something newer than this answer.
    if (text && this.isOpen) this.sendReport();
  }

  show(text) {
    const update = JSON.parse(text);
    if (update.go) this.go(update.go);
    else this.followers.get(update.part)?.show(update);
  }

  go(address) {
    this.hasStayed ||= isSending();
    if (this.hasGone || isSending()) return;
    this.hasGone = true;
    // Replacing this page keeps Back from leading into a wait that is over.
    if (address === "reload") location.reload();
    else location.replace(address);
  }

  /** On a slow line the page stays for long after a tap that leads away, and no game may start meanwhile. */
  leave() {
    this.leavingUntil = Date.now() + LEAVING_TAKES;
    if (this.isOpen) this.sendReport();
    else if (this.followers.size) navigator.sendBeacon(ADDRESS, this.reportAsForm());
  }

  stay() {
    Object.assign(this, { leavingUntil: 0, hasStayed: false });
    this.sendReport();
  }
}

const connection = new Connection();

const unpack = (data) =>
  typeof data === "string" ? data : new Response(data.stream().pipeThrough(new DecompressionStream("gzip"))).text();

/**
 * Keep a part up to date. `stamp()` says what the page has of it, and `show(update)` gets each change.
 * `onGap()`, if given, is told when the connection is lost.
 */
export function follow(follower) {
  connection.followers.set(follower.token.split(/[ :]/)[0], follower);
  connection.sendReport();
  connection.check();
}

/** Have every part sent again, unless the page has it as it stands. */
export const catchUp = () => connection.sendReport();

export const go = (address) => connection.go(address);

export function connect() {
  // A form with `data-stays` comes back to the same place, and a page that is sent away takes nothing back.
  let isStaying = false;
  document.addEventListener("visibilitychange", () => (document.hidden ? connection.sendReport() : connection.reopen()));
  addEventListener("online", () => {
    // A page with no parts makes no request that would take its banner away.
    if (!connection.followers.size) record(200);
    connection.reopen();
  });
  addEventListener("offline", () => {
    record(0);
    connection.close();
  });
  addEventListener("submit", ({ target, defaultPrevented }) => {
    if (defaultPrevented || "download" in target.dataset) return;
    isStaying = "stays" in target.dataset;
    if (!isStaying) connection.leave();
  });
  addEventListener("click", (event) => leadsAway(event) && connection.leave());
  addEventListener("pagehide", () => {
    if (!connection.hasGone && !(isStaying && isSending())) connection.leave();
    connection.close();
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    Object.assign(connection, { hasGone: false, leavingUntil: 0 });
    connection.reopen();
  });
  setInterval(() => connection.check(), CHECK_EVERY);
  connection.check();
}

function leadsAway(event) {
  const link = event.target.closest("a[href]:not([href^='#'], [download], [target])");
  return link && !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
}
