// A room's page: inviting people, and a call in the title of a hidden tab.

import { showInTitle } from "../site/notices.js";
import { offerInvitation } from "../site/share.js";

const showCallInTitle = () => showInTitle("room", document.hidden && document.getElementById("room-call").dataset.news);

offerInvitation();
for (const type of ["drawn", "visibilitychange"]) document.addEventListener(type, showCallInTitle);
