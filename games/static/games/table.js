// The page on which a game is played.

import { catchUp, follow } from "../live/connection.js";
import { startPlaying } from "./playing.js";

startPlaying({ catchUp, follow });
