// The queue's page.

import { wait } from "./waiting.js";

wait({ shown: (state) => state.dataset.state === "waiting" });
