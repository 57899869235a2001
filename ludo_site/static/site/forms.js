// Sends each form with the current CSRF token, and only once until its answer comes.
// Not a module, so that it runs before the page is drawn and any button can be pressed.

{
  const SLOW = 2000;
  // A download leaves the page as it is, and nothing tells a script that it has arrived.
  const DOWNLOAD = 1000;

  const root = document.documentElement;
  // Signing in or up in another tab changes the token, and leaves the one in this page's forms stale.
  const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  let sending = null;

  // For forms that show every field to a browser without scripts.
  root.classList.add("has-scripts");

  function refreshToken(fields) {
    if (fields.has("csrfmiddlewaretoken") && csrfToken()) fields.set("csrfmiddlewaretoken", csrfToken());
  }

  function unlock() {
    clearTimeout(sending);
    sending = null;
    root.classList.remove("sending", "slow");
  }

  addEventListener("formdata", ({ formData }) => refreshToken(formData));

  addEventListener("htmx:configRequest", ({ detail }) => {
    refreshToken(detail.formData);
    detail.headers["X-CSRFToken"] = csrfToken();
  });

  // All of a page's forms are locked together: two different ones would also make a new visitor two guests.
  addEventListener("submit", (event) => {
    if (sending) event.preventDefault();
    if (event.defaultPrevented) return;
    root.classList.add("sending");
    const isDownload = "download" in event.target.dataset;
    sending = isDownload ? setTimeout(unlock, DOWNLOAD) : setTimeout(() => root.classList.add("slow"), SLOW);
  });

  addEventListener("pageshow", ({ persisted }) => persisted && unlock());

  addEventListener("click", ({ target }) => {
    if (target.id !== "stop-sending") return;
    window.stop();
    unlock();
  });

  // Older browsers do not report their own Stop button, which is why the page has one.
  window.navigation?.addEventListener("navigate", ({ signal }) => {
    const stopped = sending;
    signal.addEventListener("abort", () => sending === stopped && unlock());
  });
}
