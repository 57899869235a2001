// The part of the setup screen that is a tournament's: only Rounds asks how many.

import "./times.js";

const form = document.getElementById("setup");
const show = () => (document.getElementById("how-many").hidden = form.elements.format.value !== "rounds");

form.addEventListener("change", show);
addEventListener("pageshow", show);
show();
