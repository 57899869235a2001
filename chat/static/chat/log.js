// The messages on the page. Its column is reversed, so it stays at its end with no script, and scrolls from 0 down.

import { morph } from "../live/parts.js";

const NEAR_END = 16;
const DAY = 86_400_000;

const byId = (id) => document.getElementById(id);
const numberOf = (line) => Number(line.id.split("-")[1]);
const format = (parts) =>
  new Intl.DateTimeFormat(document.documentElement.lang, { numberingSystem: "latn", hour: "numeric", minute: "2-digit", ...parts });

export class Log {
  scroller = byId("chat-log");
  lines = byId("chat-lines");
  formats = { today: format(), thisWeek: format({ weekday: "short" }), earlier: format({ day: "numeric", month: "short" }) };

  constructor(readNumber) {
    const lines = [...this.lines.children];
    if (lines.some((line) => numberOf(line) <= readNumber)) this.firstUnread = lines.find((line) => numberOf(line) > readNumber);
    this.finish();
    this.lines.addEventListener("toggle", ({ target }) => target.open && target.lastElementChild.scrollIntoView({ block: "nearest" }), true);
    document.addEventListener("click", ({ target }) => {
      for (const menu of this.lines.querySelectorAll("[open]")) menu.open = menu.firstElementChild === target;
    });
  }

  get isAtEnd() {
    return Math.abs(this.scroller.scrollTop) < NEAR_END;
  }

  goToEnd() {
    this.scroller.scrollTop = 0;
  }

  /** Each child of `update` has the id of the element that it replaces, or that its lines are added to. */
  show(update, isAddition) {
    const marks = this.isAtEnd && !("extended" in update.dataset) ? [] : this.linesFromTheTop();
    const hadFocus = this.scroller.contains(document.activeElement);
    if (isAddition) this.lines.append(...update.firstElementChild.children);
    else for (const each of update.children) morph(byId(each.id), each.outerHTML);
    this.finish();
    if (hadFocus && !this.scroller.contains(document.activeElement)) this.scroller.focus({ preventScroll: true });
    const mark = marks.find(({ id }) => byId(id));
    if (mark) this.scroller.scrollTop += byId(mark.id).getBoundingClientRect().top - mark.top;
    else this.goToEnd();
  }

  /** What others have said after this number, each with its writer's name. */
  saidAfter(number) {
    const textOf = (line, part) => line.querySelector(part).textContent;
    return [...this.lines.querySelectorAll(".chat-line:not(.own)")]
      .filter((line) => numberOf(line) > number)
      .map((line) => `\u2068${textOf(line, ".chat-name")}\u2069: \u2068${textOf(line, ".chat-text")}`);
  }

  /** Where each line stands, from the first that is in view. */
  linesFromTheTop() {
    const edge = this.scroller.getBoundingClientRect().top;
    return [...this.lines.children]
      .map((line) => ({ id: line.id, top: line.getBoundingClientRect().top, height: line.offsetHeight }))
      .filter(({ top, height }) => top + height > edge);
  }

  /** What only the browser knows: the reader's time zone, and where they began to read. */
  finish() {
    this.firstUnread?.classList.add("first-unread");
    const midnight = new Date().setHours(0, 0, 0, 0);
    for (const time of this.lines.querySelectorAll("time")) {
      const sent = new Date(time.dateTime);
      const text = this.formats[sent >= midnight ? "today" : sent >= midnight - 5 * DAY ? "thisWeek" : "earlier"].format(sent);
      if (time.textContent !== text) time.textContent = text;
    }
    this.lines.classList.add("local-times");
  }
}
