// The page of a game on this device.

import { openGame } from "./opening.js";
import { readTexts } from "./texts.js";

readTexts();
openGame(location.pathname.split("/").at(-2));
