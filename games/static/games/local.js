// Copies the chosen rules and number of players onto the form, where local.css can see them.

const form = document.querySelector(".local");

function copyChoices() {
  form.dataset.rules = form.elements.rules.value;
  form.dataset.seats = form.elements.seats.value;
}

form.addEventListener("change", copyChoices);
// Going back to the page restores the choices without a change event.
addEventListener("pageshow", copyChoices);
