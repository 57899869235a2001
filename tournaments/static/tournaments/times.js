// The host's page, which has the start time until the tournament has started.

import { showTimes, typeInOwnZone } from "./own-zone.js";

showTimes(document);
document.querySelectorAll("#starts-at").forEach(typeInOwnZone);
