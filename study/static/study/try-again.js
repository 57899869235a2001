// Trying one's mistakes again.

import { offerChoices } from "./choosing.js";

const GAVE_UP = -1;

offerChoices();

// The first try goes into the question's own address, so that going back to the question gives no second one.
addEventListener("submit", ({ target, submitter, defaultPrevented }) => {
  const { first } = target.elements;
  if (defaultPrevented || !first || first.value) return;
  first.value = submitter.name === "token" ? submitter.value : GAVE_UP;
  const address = new URL(location);
  address.searchParams.set("first", first.value);
  history.replaceState(null, "", address);
});
