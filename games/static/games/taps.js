// Taps and clicks on the table's buttons, and on the board itself.

import { choicesFor, routeOf, tokenOf } from "./choices.js";
import { highlight } from "./focus.js";
import { distance, pointOn, tokenNear } from "./pieces.js";
import { answerAt, isAsking } from "./which-die.js";

// A tap within so many milliseconds and board units of the one before is the other half of a double tap.
const DOUBLE_TAP = { time: 600, gap: 28 };

export function handleTaps(game, display, actions) {
  const board = () => document.getElementById("pieces");
  const tokenAt = (event) => tokenNear(board(), event, display.shown.moving, landingOf);
  const answerTo = (event) => (isAsking() ? answerAt(pointOn(board(), event), display.shown.moving) : null);
  let last = { time: -Infinity };

  /** The token's mark that is nearest to a tap. One that two different moves share stands for neither token. */
  function landingOf(token, tap) {
    if (isAsking()) return undefined;
    const others = [...game.querySelectorAll(".choice[data-route]")].filter((each) => tokenOf(each) !== token).map(routeOf);
    const isShared = (route) => others.some((other) => String(other.at(-1)) === String(route.at(-1)) && other.length !== route.length);
    const ends = choicesFor(token).map(routeOf).filter((route) => route.length && !isShared(route)).map((route) => route.at(-1));
    return ends.sort((one, other) => distance(tap, one) - distance(tap, other))[0];
  }

  function tapBoard(event) {
    const tap = { at: pointOn(board(), event), time: event.timeStamp, version: display.shown.version };
    const isSecond = tap.time - last.time < DOUBLE_TAP.time && distance(tap.at, last.at) < DOUBLE_TAP.gap;
    // Its first half may have asked which die, or have played one die and left the other.
    const isStray = isSecond && (isAsking() || (display.latest.used?.length > 0 && display.latest.version !== last.version));
    last = isStray ? last : tap;
    if (isStray) return;
    const answer = answerTo(event);
    if (answer) actions.press(answer);
    else actions.chooseToken(() => tokenAt(event));
  }

  document.addEventListener("click", (event) => {
    const { target } = event;
    const button = target.closest("[data-action]");
    if (button || target.id === "skip") event.preventDefault();
    if (button) actions.press(button, event.detail === 2);
    else if (target.id === "skip") display.skipToResult();
    else if (target.closest("#pieces")) tapBoard(event);
  });

  game.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse" || display.isBusy || !game.querySelector(".choice")) return;
    const isOnBoard = event.target.closest("#pieces");
    const onBoard = () => (isAsking() ? answerTo(event) : choicesFor(tokenAt(event))[0]);
    highlight(display.shown, isOnBoard ? onBoard() : event.target.closest(".choice"));
  });
}
