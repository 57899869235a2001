// Everything that the page says in words: the status line, the log, the screen reader's feed and tips.

const byId = (id) => document.getElementById(id);
// The most steps that are told at once. The log has any others.
const MOST_NEWS = 3;
const NEWS_SECONDS = 4;

const explained = new Set();
let bubbleTimer;
let news = [];
let newsTimer;

export function announce(text) {
  const feed = byId("announcer");
  if (!text || feed.lastChild?.textContent === text) return;
  feed.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (feed.children.length > 12) feed.firstChild.remove();
}

export function say(prompt, said) {
  byId("prompt").textContent = prompt;
  byId("said").textContent = said;
}

/** Drop the lines from step `number` on, which Undo has taken back. */
export function cutLog(number) {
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
  byId("bubble").textContent = text;
  clearTimeout(bubbleTimer);
  bubbleTimer = setTimeout(() => (byId("bubble").textContent = ""), seconds * 1000);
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
export function showTip(moment) {
  const tip = byId("tips")?.content.querySelector(`[data-when="${moment}"]`);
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

export function refreshWords() {
  const words = byId("in-words");
  if (words.open) htmx.trigger(words.lastElementChild, "refresh");
}

export async function readBoard() {
  const words = byId("in-words").lastElementChild;
  await htmx.ajax("GET", "words/", { source: words, target: words });
  byId("announcer").replaceChildren();
  announce(words.textContent.replace(/\s+/g, " "));
}

document.addEventListener("visibilitychange", restartNewsTimer);
byId("in-words").addEventListener("toggle", refreshWords);
