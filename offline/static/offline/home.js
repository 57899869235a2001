// The page of offline play.

import { getAhead, goToGame, untilGame } from "./ahead.js";
import { listedId, listGames } from "./list.js";
import { handleRecords } from "./records.js";
import { handleStarts } from "./starting.js";
import { readTexts } from "./texts.js";

readTexts();
listGames();
handleStarts("#computers", goToGame);
handleRecords(listedId, untilGame);
if (document.getElementById("download")) import("./download-card.js").then((card) => card.offerDownload());
else getAhead();
