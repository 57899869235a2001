// Keeps the analysis board, its rated moves and the page's address in step with what the player sets up.

import { morph } from "../live/parts.js";
import { isBackingOff, request } from "../site/network.js";
import { toastFailure } from "../site/notices.js";
import { shareLink } from "../site/share.js";
import { Placing } from "./placing.js";

// Milliseconds between requests, so that a held key makes few. The address changes no more often than
// this on average, since Safari throws at the 101st change in 30 seconds.
const REST = 350;

const root = document.getElementById("analysis");
const placing = new Placing(root);
const byId = (id) => document.getElementById(id);
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const shownQuery = () => new URL(byId("shown").dataset.link, location.href).search;

// The queries of earlier positions, for Undo.
const earlier = [];
// The position to fetch next, or null while the page shows the latest.
let wanted = null;
let isFetching = false;
// By name, what the player has chosen in the form for playing on. The rest of it follows the position.
const playOn = new Map();

function showAddress() {
  const query = wanted?.query ?? shownQuery();
  if (location.search !== query) history.replaceState(null, "", query);
}

async function open(query, isUndo = false) {
  wanted = { query, isUndo };
  root.classList.add("waiting");
  if (!isUndo) byId("undo").disabled = false;
  if (isFetching) return;
  isFetching = true;
  while (wanted) {
    // A reload then loses nothing, even while no answer comes.
    const whileWaiting = setTimeout(showAddress, REST);
    if (!isBackingOff()) await fetchWanted();
    clearTimeout(whileWaiting);
    showAddress();
    await sleep(REST);
  }
  isFetching = false;
}

async function fetchWanted() {
  const asked = wanted;
  const { ok, status, text } = await request(root.dataset.fragment + asked.query);
  if (placing.press) await new Promise((resolve) => placing.addEventListener("released", resolve, { once: true }));
  if (asked !== wanted || status === 0 || status === 429 || status > 500) return;
  // The page says which game has shut the board. Nothing more is to happen here while it loads.
  if (status === 409) return new Promise(() => location.replace(asked.query));
  wanted = null;
  if (ok) show(text, asked.isUndo);
  else toastFailure(status, text);
}

function show(html, isUndo) {
  const [before, wasInMoves] = [shownQuery(), byId("rated").contains(document.activeElement)];
  const next = new DOMParser().parseFromString(html, "text/html");
  for (const { id } of root.querySelectorAll(".fold[open]")) next.getElementById(id)?.setAttribute("open", "");
  morph(byId("shown"), next.getElementById("shown").outerHTML);
  if (!isUndo && before !== shownQuery()) earlier.push(before);
  for (const input of root.querySelectorAll('#play-on input:not([type="hidden"])')) {
    const chosen = playOn.get(input.name);
    if (chosen?.value === input.value) input.checked = chosen.checked;
  }
  root.classList.remove("waiting");
  byId("undo").disabled = !earlier.length;
  placing.showPicked();
  byId("analysis-said").textContent = `${placing.pickedInWords} ${byId("summary").textContent}`;
  if (wasInMoves) root.querySelector('[name="die"]:checked').focus({ preventScroll: true });
}

root.addEventListener("change", ({ target }) => {
  const form = byId("set-up");
  if (target.closest("#play-on")) playOn.set(target.name, { value: target.value, checked: target.checked });
  if (target.form !== form || !target.name) return;
  // What a third 6 would take back is known only for the position that a game or a move led to.
  if ((target.name !== "die" || form.elements.played?.value) && form.elements.turn_start) form.elements.turn_start.value = "";
  open(`?${new URLSearchParams(new FormData(form))}`);
});

root.addEventListener("click", (event) => {
  const { target, ctrlKey, metaKey, shiftKey } = event;
  const link = target.closest("[data-opens-here]");
  if (link && !(ctrlKey || metaKey || shiftKey)) {
    event.preventDefault();
    // The second click of a double click would play a move of the next position.
    if (link.id === "clear" || (!wanted && event.detail < 2)) open(link.search);
  }
  if (target.closest("#undo") && (wanted?.isUndo === false || earlier.length)) {
    open(wanted?.isUndo === false ? shownQuery() : earlier.pop(), true);
  }
  if (target.id === "share" && !wanted) shareLink(byId("address"), target.dataset);
  if (target.id === "address") target.select();
});

// Going back to the page, or changing its language, restores choices without a change event.
addEventListener("pageshow", () => {
  for (const { name, value, checked, defaultChecked, type } of root.querySelectorAll("#play-on input")) {
    if (checked !== defaultChecked && (checked || type === "checkbox")) playOn.set(name, { value, checked });
  }
});

root.addEventListener("submit", (event) => wanted && event.preventDefault());
