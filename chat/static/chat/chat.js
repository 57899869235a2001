// Starts a chat: follows its messages, marks them as read, and sends its buttons' requests.

import { catchUp, follow } from "../live/connection.js";
import { ask } from "../site/network.js";
import { showInTitle, toastFailure } from "../site/notices.js";
import { startComposing } from "./composer.js";
import { Log } from "./log.js";
import { Outbox } from "./outbox.js";

const MARK_EVERY = 1000;
const MOST_SPOKEN = 5;

const byId = (id) => document.getElementById(id);
const post = (address, values) => ask(address, new URLSearchParams({ ...values, csrfmiddlewaretoken: window.csrfToken() }));

/** `onUnread(label, isMuted)` gets each unread count, and `onMessage(said)` each message from someone else. */
export function startChat({ onUnread, onMessage } = {}) {
  const chat = byId("chat");
  const address = byId("chat-form").getAttribute("action");
  const storageName = `chat ${address} ${chat.dataset.viewer}`;
  const log = new Log(Number(chat.dataset.read));
  const outbox = new Outbox(`${storageName} unsent`, (message) => post(address, message));
  // chat/presentation.py says what a stamp holds.
  let { has: stamp, unread } = chat.dataset;
  let hadGap = false;
  let wantsOlder = false;
  let isEndInView = false;
  let isMarking = false;

  const newest = () => parseInt(stamp, 10);
  const isMuted = () => "muted" in byId("chat-mute").dataset;
  const isReading = () => isEndInView && !document.hidden;

  function show({ html, stamp: next }) {
    const update = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
    const { addedTo } = update.dataset;
    if (addedTo && addedTo !== stamp) return catchUp();
    const known = newest();
    log.show(update, Boolean(addedTo));
    if (!addedTo) hadGap = false;
    if ("extended" in update.dataset) wantsOlder = false;
    [stamp, unread] = [next, update.dataset.unread];
    outbox.dropShown(newest());
    if (!isMuted()) log.saidAfter(known).slice(-MOST_SPOKEN).forEach(speak);
    showUnread();
  }

  function speak(said) {
    const spoken = byId("chat-spoken");
    spoken.append(Object.assign(document.createElement("p"), { textContent: said }));
    if (spoken.children.length > MOST_SPOKEN) spoken.firstChild.remove();
    onMessage?.(said);
  }

  function showUnread() {
    const label = isReading() ? "0" : unread;
    const count = chat.querySelector(".unread-count");
    count.hidden = label === "0";
    count.querySelector("bdi").textContent = label;
    byId("chat-newer").hidden = label === "0" || log.isAtEnd;
    showInTitle("chat", document.hidden && label !== "0" && !isMuted() && count.textContent);
    onUnread?.(label, isMuted());
    markRead();
  }

  async function markRead() {
    if (isMarking || unread === "0" || !isReading()) return;
    isMarking = true;
    const number = newest();
    const { ok } = await post(`${address}read/`, { number });
    if (ok && number === newest()) unread = "0";
    setTimeout(() => {
      isMarking = false;
      markRead();
    }, ok ? MARK_EVERY : 5 * MARK_EVERY);
  }

  async function press(button) {
    // The button is about to go, and its focus with it.
    if (button.id !== "chat-mute") byId("chat-log").focus({ preventScroll: true });
    const { ok, status, text } = await post(button.formAction, { number: button.value });
    if (ok) catchUp();
    else toastFailure(status, text);
  }

  chat.addEventListener("click", (event) => {
    const { target } = event;
    const button = target.closest('[form="chat-actions"]');
    if (button || target.matches("[data-in-place]")) event.preventDefault();
    // The second half of a double tap would land on whatever has taken the button's place.
    if (event.detail > 1) return;
    if (button) press(button);
    else if (target.closest("#chat-newer")) log.goToEnd();
    else if (target.matches("[data-in-place]")) {
      wantsOlder = true;
      catchUp();
    }
  });
  new IntersectionObserver((entries) => {
    isEndInView = entries.at(-1).isIntersecting;
    showUnread();
  }).observe(byId("chat-end"));
  document.addEventListener("visibilitychange", showUnread);
  outbox.addEventListener("added", () => log.goToEnd());
  outbox.addEventListener("sent", () => {
    outbox.dropShown(newest());
    if (outbox.messages.length) catchUp();
  });

  startComposing(`${storageName} draft`, outbox);
  outbox.dropShown(newest());
  outbox.send();
  follow({
    token: chat.dataset.follows,
    stamp: () => `${stamp}${hadGap ? "?" : ""}${wantsOlder ? "+" : ""}`,
    show,
    onGap: () => (hadGap = true),
  });
}
