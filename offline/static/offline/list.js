// The lists of the games on this device.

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
  item.querySelector("a").href = `/offline/games/${id}/`;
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
  for (const [name, isOver] of [["running", false], ["finished", true]]) {
    const items = games.filter(({ record }) => Boolean(record) === isOver).map(itemOf);
    byId(name).querySelector(".entries").replaceChildren(...items);
    byId(name).hidden = !items.length;
  }
}

export function listGames() {
  document.addEventListener("click", ({ target }) => target.matches("[data-deletes]") && deleteGame(listedId(target)).then(draw));
  addEventListener("pageshow", ({ persisted }) => persisted && draw());
  document.addEventListener("visibilitychange", () => document.hidden || draw());
  draw();
}
