// The setup screen's pace: for a slow game, says how many choices the chosen rules give, and offers shorter ones.

// Rules that nobody has asked about take the server a few seconds.
const ASK_EVERY = 1000;
const MOST_TIMES = 60;
// Someone who is changing several options is asked about only once.
const SETTLES_IN = 250;

const form = document.getElementById("setup");
const length = document.getElementById("length");
let timer;
let latest;

async function ask(timesLeft) {
  const query = new URLSearchParams(new FormData(form));
  for (const name of ["csrfmiddlewaretoken", "name"]) query.delete(name);
  latest = query;
  const html = await fetch(`${length.dataset.url}?${query}`).then((answer) => answer.ok && answer.text()).catch(() => false);
  if (latest !== query) return;
  // A number for other rules is worse than none.
  if (length.innerHTML !== html) length.innerHTML = html || "";
  length.removeAttribute("aria-busy");
  if (timesLeft && (html === false || length.querySelector("[data-pending]"))) timer = setTimeout(ask, ASK_EVERY, timesLeft - 1);
}

function show() {
  const isSlow = form.elements.turn_hours.value !== "";
  document.getElementById("pace").toggleAttribute("data-slow", isSlow);
  clearTimeout(timer);
  latest = null;
  if (!isSlow) return;
  length.setAttribute("aria-busy", "true");
  timer = setTimeout(ask, SETTLES_IN, MOST_TIMES);
}

length.addEventListener("click", (event) => {
  if (!event.target.closest("#shorter")) return;
  event.preventDefault();
  form.querySelector('[name="tokens"][value="2"]').click();
  // The link is about to go.
  form.querySelector('[name="turn_hours"]:checked').focus({ preventScroll: true });
});
form.addEventListener("change", ({ target }) => target.name !== "name" && show());
// Going back to the page restores the choices without a change event.
addEventListener("pageshow", show);
