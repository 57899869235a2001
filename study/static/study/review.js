// The review of a game.

import { Replay } from "../games/stepping.js";
import { offerDiceCheck } from "./dice-check.js";
import { showMistakes } from "./mistakes.js";
import { tiePlotTo } from "./plot.js";

const replay = new Replay();

tiePlotTo(replay);
replay.start();
showMistakes(replay);
offerDiceCheck();
