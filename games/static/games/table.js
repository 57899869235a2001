// The page on which a game is played.

import { catchUp, follow } from "../live/connection.js";
import { startPlaying } from "./playing.js";

const display = startPlaying({ catchUp, follow });
if (document.getElementById("slow-game")) import("./replaying.js").then(({ replayUnseenSteps }) => replayUnseenSteps(display));
