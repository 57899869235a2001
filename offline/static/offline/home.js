// The page of offline play.

import { offerDownload } from "./download-card.js";
import { listedId, listGames } from "./list.js";
import { handleRecords } from "./records.js";
import { handleStarts } from "./starting.js";
import { readTexts } from "./texts.js";

readTexts();
listGames();
handleStarts();
handleRecords(listedId);
if (document.getElementById("download")) offerDownload();
