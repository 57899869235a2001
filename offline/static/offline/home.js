// The page of offline play.

import { listedId, listGames } from "./list.js";
import { handleRecords } from "./records.js";
import { handleStarts } from "./starting.js";
import { readTexts } from "./texts.js";

readTexts();
listGames();
handleStarts();
handleRecords(listedId);
if (document.getElementById("download")) import("./download-card.js").then((card) => card.offerDownload());
