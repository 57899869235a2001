// Talks to the server: posts actions, and fetches the table whenever the event stream says that it changed.

import { toast, toastRefusal } from "../site/toast.js";
import * as stage from "./stage.js";

const POLL_WITHOUT_STREAM = 3000;
const POLL_WITH_STREAM = 15000;

const game = document.getElementById("game");
const form = document.getElementById("play");
const banner = document.getElementById("offline");
let stream = null;
let announced = 0;
let lastFetch = Date.now();
let fetching = false;
let offline = false;

export let isPosting = false;

function setOffline(value) {
  offline = value;
  banner.hidden = !value;
}

/** Resolves with the finished request, if the server was reached, and the script of any table in it. */
async function request(method, path, source, values) {
  let answer = null;
  await htmx.ajax(method, path, { source, values, handler: (_, { xhr }) => (answer = xhr) }).catch(() => {});
  setOffline(!answer || answer.status >= 500);
  return { answer, script: answer?.status === 200 ? stage.receive(answer.responseText) : null };
}

export async function post(action, values) {
  isPosting = true;
  const { answer, script } = await request("POST", `${action}/`, form, values);
  isPosting = false;
  if (!answer) toast();
  else if (answer.status !== 200) toastRefusal(answer);
  stage.restore();
  catchUp();
  return script;
}

async function refresh() {
  if (fetching || isPosting) return;
  fetching = true;
  lastFetch = Date.now();
  const { answer } = await request("GET", `table/?since=${stage.latest.version}`, banner);
  fetching = false;
  if (answer?.status === 200) catchUp();
  else if (answer?.status === 204 && announced > stage.latest.version) lastFetch = 0;
}

function catchUp() {
  if (announced > stage.latest.version) refresh();
}

// A browser allows a site only six connections, so a hidden tab gives up its stream, unless a clock is running.
function wantsStream() {
  const duelling = "duelling" in game.dataset;
  const over = stage.latest.turn === null;
  return document.hidden ? duelling && !over : duelling || !over;
}

function tendStream() {
  if (stream && (!wantsStream() || stream.readyState === EventSource.CLOSED)) {
    stream.close();
    stream = null;
  } else if (!stream && wantsStream()) {
    stream = new EventSource("events/?asides");
    stream.onmessage = ({ data }) => {
      announced = Number(data);
      if (offline) refresh();
      else catchUp();
    };
    stream.onerror = () => (lastFetch = Math.min(lastFetch, Date.now() - POLL_WITHOUT_STREAM + 500));
    stream.addEventListener("aside", ({ data }) => {
      document.body.dispatchEvent(new CustomEvent("aside", { detail: data.split(" ") }));
    });
  }
}

function poll() {
  const streaming = !offline && stream?.readyState === EventSource.OPEN;
  const due = Date.now() - lastFetch > (streaming || document.hidden ? POLL_WITH_STREAM : POLL_WITHOUT_STREAM);
  if (!due) return;
  tendStream();
  if (stage.latest.turn !== null || offline) refresh();
  else lastFetch = Date.now();
}

function resume() {
  tendStream();
  if (!document.hidden) refresh();
}

document.addEventListener("visibilitychange", resume);
addEventListener("online", resume);
addEventListener("offline", () => setOffline(true));
addEventListener("pagehide", () => stream?.close());
setInterval(poll, 500);
tendStream();
