// The setup screen: keeps the options in step with the chosen card, and turns off what cannot be played.
// The server checks it all again.

import { toast } from "../site/notices.js";
import { copied } from "../site/share.js";

const COLOURS = { duel: ["red", "violet"], 2: ["blue", "gold"], 3: ["blue", "red", "gold"], 4: ["blue", "red", "gold", "green"] };
const USUAL_TOKENS = "4";
const COUNTS_OF_TOKENS = ["head_start", "goal"];

const form = document.getElementById("setup");
const inputs = (name) => [...form.querySelectorAll(`[name="${name}"]:not([type="hidden"])`)];
const ticked = (name) => inputs(name).find((input) => input.checked);
const valueOf = (name) => ticked(name)?.value ?? "false";
let tokensBefore = valueOf("tokens");

function set(name, value) {
  for (const input of inputs(name)) input.checked = input.value === String(value);
}

/** Turn off the values that `isAllowed` refuses. If the chosen one is among them, choose `instead`. */
function allow(name, isAllowed, instead) {
  for (const input of inputs(name)) input.disabled = !isAllowed(input.value);
  if (ticked(name)?.disabled) set(name, instead);
}

/** A card's options, with its counts of tokens cut down to the chosen number. */
function cardOptions(card = ticked("rules")) {
  const options = JSON.parse(card.dataset.options);
  for (const name of COUNTS_OF_TOKENS) options[name] = String(Math.min(options[name], valueOf("tokens")));
  return options;
}

/** The chosen options that are not as in classic Ludo, in the form's own words. */
function inForce() {
  const classic = inputs("rules").find(({ value }) => value === "classic");
  const usual = { ...cardOptions(classic), tokens: USUAL_TOKENS };
  if (valueOf("seats") === "2" || valueOf("teams") === "true") usual.places = "true";
  const differing = [...form.querySelectorAll("#options :checked")].filter(({ name, value }) => value !== usual[name]);
  const lines = differing.map((input) => {
    const legend = input.closest("fieldset")?.querySelector("legend");
    return (legend ? `${legend.textContent}: ` : "") + input.closest("label").textContent;
  });
  return lines.join(" · ");
}

function followChange({ target }) {
  if (target.name === "rules") {
    for (const [name, value] of Object.entries(cardOptions())) set(name, value);
    form.elements.options_of.value = target.value;
  }
  // A count that stood for all the tokens goes on doing so.
  for (const name of target.name === "tokens" ? COUNTS_OF_TOKENS : []) {
    if (valueOf(name) === tokensBefore && cardOptions()[name] === target.value) set(name, target.value);
  }
  tokensBefore = valueOf("tokens");
  show();
}

function show() {
  const card = valueOf("rules");
  const tokens = valueOf("tokens");
  const fixedSeats = card === "duel" ? "2" : valueOf("teams") === "true" && "4";
  allow("seats", (seats) => !fixedSeats || seats === fixedSeats, fixedSeats);
  for (const name of COUNTS_OF_TOKENS) allow(name, (count) => count <= tokens, tokens);
  const changes = Object.entries(cardOptions()).filter(([name, value]) => inputs(name).length && valueOf(name) !== value).map(([name]) => name);
  Object.assign(form.dataset, { card, seats: valueOf("seats") });
  form.classList.toggle("is-changed", changes.length > 0);
  form.classList.toggle("has-teams", card !== "duel" && valueOf("teams") === "true");
  document.getElementById("chosen-rules").textContent = inForce();
  showSeats(COLOURS[card] ?? COLOURS[valueOf("seats")]);
  const house = changes.length ? `&house=${changes.map((name) => `${name}:${valueOf(name)}`)}` : "";
  for (const link of document.querySelectorAll("[data-rules-link]")) {
    link.search = `rules=${card}${house}&seats=${valueOf("seats")}&tokens=${tokens}`;
  }
}

function showSeats(colours) {
  const seats = [...form.querySelectorAll(".seat")];
  const switches = seats.slice(0, colours.length).map((seat) => seat.querySelector('[type="checkbox"]'));
  // One seat stays for a person.
  if (switches.length && switches.every((box) => box.checked)) switches[0].checked = false;
  const people = switches.filter((box) => !box.checked);
  for (const box of switches) box.disabled = people.length === 1 && !box.checked;
  seats.forEach((seat, index) => {
    seat.toggleAttribute("data-spare", !colours[index]);
    seat.querySelector('[type="text"]').disabled = !people.includes(switches[index]);
    seat.querySelector(".icon").setAttribute("class", `icon ${colours[index] ?? "green"}`);
    seat.querySelector("use").setAttribute("href", `#token-${colours[index] ?? "green"}`);
  });
}

document.getElementById("rules-link").addEventListener("click", async (event) => {
  const link = event.currentTarget;
  event.preventDefault();
  if (await copied(link.href)) toast(link.dataset.copied);
  else location.assign(link.href);
});

form.addEventListener("change", followChange);
// Going back to the page restores the choices without a change event.
addEventListener("pageshow", () => {
  form.elements.options_of.value = valueOf("rules");
  show();
});
show();
