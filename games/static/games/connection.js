// Talks to the server: posts actions, and fetches the table whenever it may have changed.

import { fields, isBackingOff, isFailing, record, request } from "../site/network.js";
import { toastFailure } from "../site/notices.js";
import * as display from "./display.js";
import { Stream } from "./stream.js";

const POLL_WITHOUT_STREAM = 3000;
const POLL_WITH_STREAM = 15_000;

const isOnline = "online" in document.getElementById("game").dataset;
// The newest version that the stream has announced since the last fetch began.
let announced = 0;
// After a gap in contact the site may have been restored from a backup, so that even an equal version differs.
let hadGap = false;
let fetchedAt = Date.now();
let isFetching = false;

export let isPosting = false;

const stream = new Stream({
  onVersion(version) {
    announced = version;
    if (hadGap || isFailing()) refresh();
    else catchUp();
  },
  onLost() {
    hadGap = true;
    fetchedAt = 0;
  },
});

/** Resolves with the answer, and the script of any table in it. */
async function ask(path, body) {
  const latestBefore = display.latest;
  const answer = await request(path, body);
  hadGap ||= !answer.ok;
  return { ...answer, script: answer.status === 200 ? display.receive(answer.text, latestBefore) : null };
}

export async function post(action, values) {
  isPosting = true;
  const { ok, status, text, script } = await ask(`${action}/`, fields(document.getElementById("play"), values));
  isPosting = false;
  if (!ok) toastFailure(status, text);
  display.putBack();
  catchUp();
  return script;
}

async function refresh() {
  if (isFetching || isPosting) return;
  // Asking from one version earlier always gets the whole table.
  const since = Math.max(0, display.latest.version - (hadGap ? 1 : 0));
  isFetching = true;
  hadGap = false;
  announced = 0;
  fetchedAt = Date.now();
  const { ok, status } = await ask(`table/?since=${since}`);
  isFetching = false;
  if (status === 404) location.reload();
  else if (ok) catchUp();
}

function catchUp() {
  if (announced > display.latest.version) refresh();
}

// A browser allows a site only six connections, so a hidden tab gives up its stream, unless a clock is running.
function wantsStream() {
  const isOver = display.latest.turn === null;
  return document.hidden ? isOnline && !isOver : isOnline || !isOver;
}

function poll() {
  if (!wantsStream()) stream.close();
  if (isBackingOff()) return;
  if (wantsStream()) stream.keepOpen();
  const interval = stream.isOpen || document.hidden ? POLL_WITH_STREAM : POLL_WITHOUT_STREAM;
  const isDue = display.latest.turn !== null && Date.now() - fetchedAt > interval;
  if (isDue || isFailing()) refresh();
}

/** A stream may have died while the phone slept or changed network, and nothing would say so. */
function reconnect() {
  stream.close();
  if (wantsStream()) stream.keepOpen();
  hadGap = true;
  refresh();
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) reconnect();
  else if (!wantsStream()) stream.close();
});
addEventListener("online", reconnect);
addEventListener("offline", () => record(0));
addEventListener("pagehide", () => stream.close());
setInterval(poll, 500);
poll();
