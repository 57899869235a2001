// Picking a face from one's own card.

import { fields, request } from "../site/network.js";
import { toastFailure } from "../site/notices.js";

const game = document.getElementById("game");
const form = document.getElementById("avatars");
let card;

const pictureIn = (element) => element.querySelector(".avatar");

game.addEventListener("click", ({ target }) => {
  if (!target.closest(".pick")) return;
  card = target.closest(".seat-card");
  for (const button of form.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", pictureIn(button).src === pictureIn(card).src);
  }
});

form?.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  event.preventDefault();
  const picture = pictureIn(card);
  const before = picture.src;
  picture.src = pictureIn(button).src;
  const seat = "local" in game.dataset ? card.dataset.seat : "";
  const { ok, status, text } = await request(form.action, fields(form, { avatar: button.value, seat }));
  if (ok) return;
  picture.src = before;
  toastFailure(status, text);
});
