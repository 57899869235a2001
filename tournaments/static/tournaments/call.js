// On any other page: keeps an entrant present, and takes them to their seat.

import { Wait } from "../lobby/waiting.js";
import { keepScreenOn } from "../site/screen_on.js";

const EVERY = 5000;

const form = document.getElementById("tournament-call");
new Wait(form, form, EVERY, () => ({}));
keepScreenOn();
