// Picking a face from one's own card.

import { fields, request } from "../site/network.js";
import { toastFailure } from "../site/notices.js";

const pictureIn = (element) => element.querySelector(".avatar");

export function offerAvatars(game) {
  const form = document.getElementById("avatars");
  let card;

  game.addEventListener("click", ({ target }) => {
    if (!target.closest(".pick")) return;
    card = target.closest(".seat-card");
    for (const button of form.querySelectorAll("button")) {
      button.setAttribute("aria-pressed", pictureIn(button).src === pictureIn(card).src);
    }
  });

  form?.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    pick(button, pictureIn(card), "local" in game.dataset ? card.dataset.seat : "");
  });
}

async function pick(button, picture, seat) {
  const { form, value: avatar } = button;
  const before = picture.src;
  picture.src = pictureIn(button).src;
  const { ok, status, text } = await request(form.action, fields(form, { avatar, seat }));
  if (ok) return;
  picture.src = before;
  toastFailure(status, text);
}
