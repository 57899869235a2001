// The part of the setup screen that is a tournament's: only Rounds asks how many.

import { typeInOwnZone } from "./own-zone.js";

const form = document.getElementById("setup");
const howMany = document.getElementById("how-many");
const show = () => howMany.classList.toggle("without-scripts", form.elements.format.value !== "rounds");

typeInOwnZone(document.getElementById("starts-at"));
form.addEventListener("change", show);
addEventListener("pageshow", show);
show();
