// In a slow game, plays the steps that the player has not seen, when they are there to see them.

import { focusNextAction } from "./focus.js";

// This browser remembers how far it has shown so many games.
const GAMES_REMEMBERED = 100;

const byId = (id) => document.getElementById(id);

export function replayUnseenSteps(display) {
  const [slow, skip] = [byId("slow-game"), byId("skip-replay")];
  const { game, replayFrom } = slow.dataset;
  const seats = display.shown.seats;
  const key = `${game} ${seats}`;

  display.beforeStep = async ({ seat, mover }) => {
    const isOwnChoice = mover === "person" && String(seat) === seats;
    slow.classList.add(isOwnChoice ? "has-moved" : "is-replaying");
    while (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  };
  display.addEventListener("shown", () => {
    const hadFocus = document.activeElement === skip;
    slow.classList.remove("is-replaying");
    if (hadFocus) focusNextAction();
    remember(key, display.shown.rolls);
  });
  skip.addEventListener("click", () => display.skipAnimations());

  if (!replayFrom || display.isBusy) return;
  const first = JSON.parse(replayFrom);
  const { steps, rolls } = display.shown;
  // After a restore, the game may be behind what was seen.
  const seen = new Map(remembered()).get(key);
  const from = seen > first.number && seen <= rolls ? seen : first.number;
  const unseen = steps.filter(({ number }) => number >= from);
  if (unseen[0]?.number !== from) return;
  slow.classList.add("is-replaying");
  display.replay(steps.find(({ number }) => number === from - 1) ?? first, unseen);
  skip.focus({ preventScroll: true });
}

const remembered = () => JSON.parse(localStorage.getItem("seen") ?? "[]");

function remember(key, rolls) {
  const others = remembered().filter(([each]) => each !== key);
  localStorage.setItem("seen", JSON.stringify([...others, [key, rolls]].slice(-GAMES_REMEMBERED)));
}
