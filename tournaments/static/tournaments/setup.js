// The part of the setup screen that is a tournament's: only Rounds asks how many.

import "./times.js";

const form = document.getElementById("setup");
const howMany = document.getElementById("how-many");
const show = () => howMany.classList.toggle("without-scripts", form.elements.format.value !== "rounds");

form.addEventListener("change", show);
addEventListener("pageshow", show);
show();
