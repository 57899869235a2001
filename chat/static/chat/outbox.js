// Messages on their way. Each is kept through a reload, and sent in order with its own key until the site has it.

import { backoff } from "../site/network.js";

const LONGEST_WAIT_SECONDS = 8;

const newKey = () => `${Date.now().toString(36)}${Math.random().toString(36).slice(2)}`;

/** Its events are "added", "sent", and "refused", whose detail has the text and why. */
export class Outbox extends EventTarget {
  list = document.getElementById("chat-unsent");
  failures = 0;
  isSending = false;
  timer = null;

  constructor(storageName, post) {
    super();
    // Each has a key and a text, and an id once the site has answered.
    Object.assign(this, { storageName, post, messages: JSON.parse(sessionStorage.getItem(storageName)) ?? [] });
    addEventListener("online", () => this.send());
  }

  add(text) {
    this.keep([...this.messages, { key: newKey(), text }]);
    this.dispatchEvent(new Event("added"));
    this.send();
  }

  /** Forget those that the page has as messages. One may come before the answer to its request does. */
  dropShown(newest) {
    const isShown = ({ key, id }) => id <= newest || document.querySelector(`#chat-lines [data-key="${key}"]`);
    this.keep(this.messages.filter((message) => !isShown(message)));
  }

  async send() {
    const message = this.messages.find(({ id }) => !id);
    if (this.isSending || !message) return;
    clearTimeout(this.timer);
    this.isSending = true;
    const answer = await this.post({ key: message.key, text: message.text });
    this.isSending = false;
    const body = answer.headers.get("Content-Type") === "application/json" && JSON.parse(answer.text);
    const mayPass = !body || answer.status === 429 || answer.status >= 500;
    this.failures = mayPass ? this.failures + 1 : 0;
    if (mayPass) {
      const wait = Number(answer.headers.get("Retry-After")) * 1000 || backoff(this.failures, LONGEST_WAIT_SECONDS);
      this.timer = setTimeout(() => this.send(), wait);
      return this.keep(this.messages);
    }
    if (answer.ok) {
      message.id = body.id;
      this.dispatchEvent(new Event("sent"));
    } else {
      this.keep(this.messages.filter((each) => each !== message));
      this.dispatchEvent(new CustomEvent("refused", { detail: { text: message.text, why: body.detail } }));
    }
    this.send();
  }

  keep(messages) {
    this.messages = messages;
    if (messages.length) sessionStorage.setItem(this.storageName, JSON.stringify(messages));
    else sessionStorage.removeItem(this.storageName);
    this.list.replaceChildren(...messages.map((message) => this.draw(message)));
  }

  draw({ text, id }) {
    const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const isWaiting = this.failures > 0 && !id;
    const bubble = make("div", { className: "chat-bubble" });
    bubble.append(
      make("p", { className: "chat-text", dir: "auto", textContent: text }),
      make("small", { textContent: this.list.dataset[isWaiting ? "waiting" : "sending"] }),
    );
    const line = make("li", { className: `chat-line own${isWaiting ? " waiting" : ""}` });
    line.append(bubble);
    return line;
  }
}
