// A table, on its own page or on an end screen.

import { showInTitle } from "../site/notices.js";
import { offerInvitation } from "../site/share.js";

const showNewsInTitle = () => showInTitle("table", document.hidden && document.getElementById("state")?.dataset.news);

offerInvitation();
for (const type of ["drawn", "visibilitychange"]) document.addEventListener(type, showNewsInTitle);
addEventListener("formdata", ({ target, formData }) => target.id === "table-form" && formData.set("has_scripts", ""));
