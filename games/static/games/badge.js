// Shows on the installed site's icon how many slow games wait for the player.

function showBadge() {
  const count = Number(document.querySelector("[data-turns]")?.dataset.turns ?? 0);
  // A browser may refuse while the site is not installed, or may not send alerts.
  navigator.setAppBadge?.(count).catch(() => {});
}

document.addEventListener("drawn", showBadge);
showBadge();
