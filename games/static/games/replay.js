// A page that only replays a game.

import { Replay } from "./stepping.js";

new Replay().start();
