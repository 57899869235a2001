// The queue's page.

import { keepScreenOn, letScreenSleep } from "../site/screen_on.js";
import { ignoreSecondClicks, Wait } from "./waiting.js";

const EVERY = 1000;

const root = document.getElementById("waiting");
const wait = new Wait(root, document.getElementById("act"), EVERY, () => (document.hidden ? { hidden: "" } : {}));

ignoreSecondClicks(root);
root.addEventListener("updated", () => (wait.hasStopped = root.querySelector("#state").dataset.state !== "waiting"));
root.addEventListener("updated", () => wait.hasStopped && letScreenSleep());
keepScreenOn(5);
