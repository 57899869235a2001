// The setup screen: keeps the options in step with the chosen card, and turns off what cannot be played.
// The server checks it all again.

import { toast } from "../site/notices.js";
import { copied } from "../site/share.js";

const SIX_COLOURS = ["blue", "red", "gold", "green", "violet", "orange"];
const PAIRS_OF_COLOURS = { duel: ["red", "violet"], 2: ["blue", "gold"] };
const USUAL_TOKENS = "4";
const TEAM_SEATS = "4";
const COUNTS_OF_TOKENS = ["head_start", "goal"];

const form = document.getElementById("setup");
const inputs = (name) => [...form.querySelectorAll(`[name="${name}"]:not([type="hidden"])`)];
const ticked = (name) => inputs(name).find((input) => input.checked);
const valueOf = (name) => ticked(name)?.value ?? "false";
const cardNamed = (name) => inputs("rules").find(({ value }) => value === name);
let tokensBefore = valueOf("tokens");
// Until the player or a link has picked rules, the card follows the board. This holds the last on each.
let cardsByArms = /[?&](rules|preset|house)=/.test(location.search) || form.querySelector(".error") ? null : {};
let armsBefore = ticked("seats")?.dataset.arms;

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
  const usual = { ...cardOptions(cardNamed("classic")), tokens: USUAL_TOKENS };
  if (valueOf("seats") === "2" || valueOf("teams") === "true") usual.places = "true";
  const differing = [...form.querySelectorAll("#options :checked")].filter(({ name, value }) => value !== usual[name]);
  const lines = differing.map((input) => {
    const legend = input.closest("fieldset")?.querySelector("legend");
    return (legend ? `${legend.textContent}: ` : "") + input.closest("label").textContent;
  });
  return lines.join(" · ");
}

/** A number of tokens that the player has changed stays. */
function pickCard(card) {
  if (valueOf("tokens") === cardNamed(form.elements.options_of.value).dataset.tokens) set("tokens", card.dataset.tokens);
  card.checked = true;
  for (const [name, value] of Object.entries(cardOptions())) set(name, value);
  form.elements.options_of.value = card.value;
  if (card.dataset.seats) set("seats", card.dataset.seats);
}

/** Leave a card that is for another number of seats, and one that nobody picked if the board changes. */
function followSeats({ value: seats, dataset: { arms, cards } }) {
  const fits = (card) => card && (card.dataset.seats ?? seats) === seats;
  let card = ticked("rules");
  if (cardsByArms && arms !== armsBefore) {
    cardsByArms[armsBefore] = card;
    card = cardsByArms[arms];
  }
  if (!fits(card)) card = cards.split(" ").map(cardNamed).find(fits);
  if (!card.checked) pickCard(card);
}

function followChange({ target }) {
  if (target.name === "rules" || target.closest("#options")) cardsByArms = null;
  if (target.name === "rules") pickCard(target);
  if (target.name === "seats") followSeats(target);
  // A count that stood for all the tokens goes on doing so.
  for (const name of target.name === "tokens" ? COUNTS_OF_TOKENS : []) {
    if (valueOf(name) === tokensBefore && cardOptions()[name] === target.value) set(name, target.value);
  }
  show();
}

/** In the order for this number of seats. Those that are for the other board are turned off. */
function showCards({ dataset: { arms, cards } }) {
  const armsFor = (seats) => inputs("seats").find(({ value }) => value === seats).dataset.arms;
  const ordered = cards.split(" ").map(cardNamed);
  if (ordered[0] !== inputs("rules")[0]) form.querySelector(".presets").append(...ordered.map((card) => card.closest("label")));
  for (const card of ordered) card.disabled = Boolean(card.dataset.seats) && armsFor(card.dataset.seats) !== arms;
  for (const box of inputs("teams")) box.disabled = armsFor(TEAM_SEATS) !== arms;
  armsBefore = arms;
}

function show() {
  const card = valueOf("rules");
  const tokens = (tokensBefore = valueOf("tokens"));
  const hasTeams = card !== "duel" && valueOf("teams") === "true";
  allow("seats", (seats) => !hasTeams || seats === TEAM_SEATS, TEAM_SEATS);
  for (const name of COUNTS_OF_TOKENS) allow(name, (count) => count <= tokens, tokens);
  showCards(ticked("seats"));
  const changes = Object.entries(cardOptions()).filter(([name, value]) => inputs(name).length && valueOf(name) !== value).map(([name]) => name);
  Object.assign(form.dataset, { card, seats: valueOf("seats") });
  form.classList.toggle("is-changed", changes.length > 0);
  form.classList.toggle("has-teams", hasTeams);
  form.classList.toggle("has-other-tokens", tokens !== ticked("rules").dataset.tokens);
  document.getElementById("chosen-rules").textContent = inForce();
  document.getElementById("card-name").textContent = ticked("rules").closest("label").querySelector("strong").textContent;
  showSeats(PAIRS_OF_COLOURS[card] ?? PAIRS_OF_COLOURS[valueOf("seats")] ?? SIX_COLOURS.slice(0, valueOf("seats")));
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
  form.classList.toggle("has-computers", people.length < switches.length);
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
