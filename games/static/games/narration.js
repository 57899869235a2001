// Everything that the page says in words: the log, the screen reader's feed, news and tips.

import { morph } from "../live/parts.js";
import { request } from "../site/network.js";
import { showFor, toastFailure } from "../site/notices.js";
import { isOn } from "./preferences.js";

// The most steps that are told at once. The log has any others.
const MOST_NEWS = 3;
const NEWS_SECONDS = 4;
const MESSAGE_SECONDS = 6;

const byId = (id) => document.getElementById(id);

const explained = new Set();
let news = [];
let newsTimer;

export function narrate(game, display) {
  const banner = byId("offline").dataset;
  const usualOfflineText = banner.offline;

  function follow() {
    const { turn, resignQuestion } = display.shown;
    showTip(display.shown);
    if (resignQuestion) byId("resign-question").textContent = resignQuestion;
    banner.offline = turn === null ? usualOfflineText : game.dataset.offline;
  }

  display.addEventListener("shown", follow);
  document.addEventListener("visibilitychange", restartNewsTimer);
  byId("in-words").addEventListener("toggle", refreshWords);
  for (const message of game.querySelectorAll(".message")) setTimeout(() => message.remove(), MESSAGE_SECONDS * 1000);
  showWarning(display.shown.warning);
  follow();
}

/** Call this when `table` has taken the place of `before`. */
export function tellChanges(before, table) {
  const gone = table.absent.filter((text) => !before.absent.includes(text));
  if (gone.length) showBubble(gone.join(" "), 5);
  if (table.warning !== before.warning) showWarning(table.warning);
  cutLog(table.rolls);
  refreshWords();
  if (table.yours || table.turn === null) {
    announce(byId("said").textContent);
    announce(byId("prompt").textContent);
  }
  if (table.turn === null) {
    // A tip about the last moves would cover the result.
    showBubble("");
    clearNews();
  }
}

function announce(text) {
  const feed = byId("announcer");
  if (!text || feed.lastChild?.textContent === text) return;
  feed.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (feed.children.length > 12) feed.firstChild.remove();
}

/** Drop the lines from step `number` on, which Undo has taken back. */
function cutLog(number) {
  const log = byId("log");
  while (log.lastChild && Number(log.lastChild.dataset.number) >= number) log.lastChild.remove();
}

export function log(step) {
  cutLog(step.number);
  const line = Object.assign(document.createElement("li"), { className: step.colour, textContent: step.text });
  line.dataset.number = step.number;
  byId("log").append(line);
  announce(step.text);
}

/** A tip or a reaction. */
export function showBubble(text, seconds = 0) {
  showFor(seconds, byId("bubble"), text);
}

export function showReaction(cards, seat, reaction) {
  if (!isOn("reactions")) return;
  const { name } = document.querySelector(`.yard[data-seat="${seat}"]`).dataset;
  const text = document.querySelector(`#reactions [value="${reaction}"]`).textContent;
  if (cards.showReaction(seat, text)) announce(`${name}: ${text}`);
  else showBubble(`${name}: ${text}`, 3);
}

/** Keep a step's text in view for a while, since it mattered and went by too quickly to be read. */
export function showNews(step) {
  news.push(step);
  // An arrival gives way to a capture.
  if (news.length > MOST_NEWS) news.splice(Math.max(0, news.findIndex(({ kind }) => kind === "home")), 1);
  byId("news").textContent = news.map(({ text }) => text).join(" ");
  restartNewsTimer();
}

export function clearNews() {
  news = [];
  byId("news").textContent = "";
}

function restartNewsTimer() {
  clearTimeout(newsTimer);
  if (!document.hidden) newsTimer = setTimeout(clearNews, NEWS_SECONDS * 1000);
}

/** About missed turns. It stays until the player acts, since they may be away when it comes. */
export function showWarning(text) {
  byId("warning").textContent = text;
}

/** In someone's first game, show the tip for this moment, once. */
function showTip({ yours, die, moving }) {
  if (!yours || (!die && isOn("auto_roll"))) return;
  // A token is drawn larger in its yard.
  const isOut = document.querySelector(`[data-token^="${moving}-"]:not([transform$="scale(1.3)"])`);
  const tip = byId("tips")?.content.querySelector(`[data-when="${die ? "choose" : isOut ? "out" : "roll"}"]`);
  if (!tip) return;
  showBubble(tip.textContent, 7);
  tip.remove();
}

/** Show what a step says about the house rules, unless it has been shown before. */
export function explain(tips) {
  const fresh = tips.filter((tip) => !explained.has(tip)).slice(0, 2);
  for (const tip of fresh) explained.add(tip);
  if (fresh.length) showBubble(fresh.join(" "), 4);
}

/** Resolves with their text, or with nothing if they did not come. */
async function loadWords() {
  const words = byId("in-words").lastElementChild;
  const { ok, status, text } = await request("words/");
  if (!ok) return toastFailure(status, text);
  morph(words, text, "innerHTML");
  return words.textContent.replace(/\s+/g, " ");
}

function refreshWords() {
  if (byId("in-words").open) loadWords();
}

export async function readBoard() {
  const words = await loadWords();
  if (!words) return;
  byId("announcer").replaceChildren();
  announce(words);
}
