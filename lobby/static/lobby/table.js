// A table, on its own page or on an end screen.

import { showInTitle } from "../site/notices.js";
import { offerInvitation } from "../site/share.js";

const showNewsInTitle = () => showInTitle("table", document.hidden && document.getElementById("state")?.dataset.news);

/** Sending the link is the main action until there is another. */
const showMainAction = () => document.getElementById("share")?.classList.toggle("primary", !document.querySelector("#next .primary"));

offerInvitation();
document.addEventListener("drawn", showMainAction);
for (const type of ["drawn", "visibilitychange"]) document.addEventListener(type, showNewsInTitle);
addEventListener("formdata", ({ target, formData }) => target.id === "table-form" && formData.set("has_scripts", ""));
