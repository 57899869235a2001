// The lists of the games on this device.

import { goToGame, untilGame } from "./ahead.js";
import { addressOf } from "./starting.js";
import { allGames, deleteGame } from "./storage.js";

const byId = (id) => document.getElementById(id);

export const listedId = (element) => element.closest("[data-game]").dataset.game;

function iconOf(colour, example) {
  const icon = example.cloneNode(true);
  icon.setAttribute("class", `icon ${colour}`);
  icon.firstChild.setAttribute("href", `#token-${colour}`);
  return icon;
}

function itemOf({ id, entry }) {
  const item = byId("listed-game").content.firstElementChild.cloneNode(true);
  item.dataset.game = id;
  item.querySelector("a").href = addressOf(id);
  if (!entry) return item;
  const emblem = item.querySelector(".emblem");
  const lines = entry.lines[document.documentElement.lang] ?? entry.lines.en;
  emblem.replaceChildren(...entry.colours.map((colour) => iconOf(colour, emblem.firstChild)));
  item.querySelectorAll("strong, .prompt, .so-far").forEach((element, index) => (element.textContent = lines[index]));
  return item;
}

async function draw() {
  // Where storage is refused there are no games, and starting one says why.
  const games = await allGames().catch(() => []);
  if (untilGame.signal.aborted) return;
  for (const [name, isOver] of [["running", false], ["finished", true]]) {
    const items = games.filter(({ record }) => Boolean(record) === isOver).map(itemOf);
    byId(name).querySelector(".entries").replaceChildren(...items);
    byId(name).hidden = !items.length;
  }
}

function use(event) {
  const { target, ctrlKey, metaKey, shiftKey } = event;
  if (target.matches("[data-deletes]")) deleteGame(listedId(target)).then(draw);
  if (!target.closest("[data-game] a") || ctrlKey || metaKey || shiftKey) return;
  event.preventDefault();
  goToGame(listedId(target));
}

export function listGames() {
  document.addEventListener("click", use, untilGame);
  addEventListener("pageshow", ({ persisted }) => persisted && draw());
  document.addEventListener("visibilitychange", () => document.hidden || draw(), untilGame);
  draw();
}
