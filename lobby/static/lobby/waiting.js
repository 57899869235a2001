// Asks the server once a second how the wait stands, shows its answer, and goes where it says.

const EVERY = 1000;
const PATIENCE = 8000;

const waiting = document.getElementById("waiting");
const form = document.getElementById("act");
// Raised whenever the page stops asking, so that an answer still on its way is dropped.
let round = 0;

function fields(extra = {}) {
  // Read each time, since signing in from another tab changes it.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  return new URLSearchParams({ csrfmiddlewaretoken: token, ...extra });
}

/** Tell the server at once that nobody is here, so that it starts no duel. */
export function stepAway() {
  navigator.sendBeacon(waiting.dataset.away, fields());
}

/** `extra` gives each request's further fields. `shown` gets each new state, and returns false to stop. */
export function wait({ extra = () => ({}), shown }) {
  async function ask(thisRound) {
    if (thisRound !== round) return;
    const began = Date.now();
    let text = null;
    let isJson = false;
    try {
      const request = { method: "POST", body: fields(extra()), signal: AbortSignal.timeout(PATIENCE) };
      const answer = await fetch(waiting.dataset.poll, request);
      isJson = answer.headers.get("Content-Type") === "application/json";
      if (answer.ok) text = await answer.text();
    } catch {
      // Shown as a lost connection, below.
    }
    if (thisRound !== round) return;
    document.getElementById("offline").hidden = text !== null;
    if (text !== null) {
      // Replacing this page keeps Back from leading into the wait again.
      if (isJson) return location.replace(JSON.parse(text).go);
      Idiomorph.morph(document.getElementById("state"), text.trim());
      if (shown(document.getElementById("state")) === false) return;
    }
    setTimeout(ask, EVERY - (Date.now() - began), thisRound);
  }

  let submitted = false;
  form.addEventListener("submit", () => {
    // The form's own answer says where to go. Should the submission come to nothing, the wait goes on.
    submitted = true;
    setTimeout(ask, 3 * EVERY, ++round);
    setTimeout(() => (submitted = false), 3 * EVERY);
  });
  addEventListener("pagehide", () => {
    round++;
    if (!submitted) stepAway();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && ask(++round));
  ask(round);
}
