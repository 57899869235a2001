// Opens the fold that a link points into. Newer browsers do that by themselves.

function reveal(hash) {
  const target = hash && document.getElementById(hash.slice(1));
  const fold = target && target.closest("details:not([open])");
  if (!fold) return;
  fold.open = true;
  target.scrollIntoView();
}

addEventListener("hashchange", () => reveal(location.hash));
// A link to the place that the address already names changes no hash.
addEventListener("click", ({ target }) => reveal(target.closest('a[href^="#"]')?.hash));
reveal(location.hash);
