// The queue's page.

import { wait } from "./waiting.js";

// The second half of a double click would land on whichever button has taken the first one's place.
document.getElementById("waiting").addEventListener("click", (event) => {
  if (event.detail > 1) event.preventDefault();
});

wait({ shown: (state) => state.dataset.state === "waiting" });
