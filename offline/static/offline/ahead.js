// Starts Python while a player is still choosing a game. A worker ends with its page, so this page then becomes the game's.

import { openGame, startPython } from "./opening.js";
import { addressOf } from "./starting.js";

const STYLES = "link[rel=stylesheet]";

const leaving = new AbortController();
let preparing = null;

/** For the listeners of a page that may become a game's. */
export const untilGame = { signal: leaving.signal };

/** Call this on a page that comes from the download. */
export function getAhead() {
  // Whatever went wrong, the game's own page will meet it too, and say so.
  preparing = prepare().catch(() => null);
}

async function prepare() {
  const { release } = await startPython();
  const kept = await caches.match(release.pages[document.documentElement.lang].game);
  const gamePage = new DOMParser().parseFromString(await kept.text(), "text/html");
  const styles = [...gamePage.querySelectorAll(STYLES)].map((link) => Object.assign(document.importNode(link), { media: "not all" }));
  const loading = styles.map((link) => new Promise((onload, onerror) => Object.assign(link, { onload, onerror })));
  document.head.append(...styles);
  await Promise.all([...loading, import("../games/height.js")]);
  return { gamePage, styles };
}

/** Resolves with true if this page is now the game's. */
export async function goToGame(id) {
  const [address, prepared] = [addressOf(id), await preparing];
  if (!prepared) return location.assign(address);
  if (leaving.signal.aborted) return true;
  leaving.abort();
  history.pushState(null, "", address);
  for (const link of document.querySelectorAll(STYLES)) {
    if (prepared.styles.includes(link)) link.media = "all";
    else link.remove();
  }
  document.body.replaceChildren(...prepared.gamePage.body.childNodes);
  scrollTo(0, 0);
  openGame(id);
  return true;
}
