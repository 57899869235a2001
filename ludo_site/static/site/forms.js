// Sends each form with the current CSRF token, only once until its answer comes, and only if the site can be reached.
// Not a module, so that it runs before the page is drawn and any button can be pressed.

{
  const SLOW = 2000;
  // A download leaves the page as it is, and nothing tells a script that it has arrived.
  const DOWNLOAD = 1000;
  // For this long after a page has come, the site is taken to be there, which saves its forms a round trip.
  const JUST_REACHED = 10_000;
  const TRY_AGAIN = 3000;
  const RELOAD_ONCE_IN = 20_000;

  const root = document.documentElement;
  // Signing in or up in another tab changes the token, and leaves the one in this page's forms stale.
  window.csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  let sending = null;
  window.isSending = () => sending !== null;
  const loadedAt = Date.now();
  let isChecked = false;
  let isCutOff = false;

  // For parts that are drawn otherwise in a browser without scripts.
  root.classList.add("has-scripts");

  function refreshToken(fields) {
    if (fields.has("csrfmiddlewaretoken") && csrfToken()) fields.set("csrfmiddlewaretoken", csrfToken());
  }

  function unlock() {
    clearTimeout(sending);
    sending = null;
    root.classList.remove("sending", "slow");
  }

  function lock(isDownload) {
    root.classList.add("sending");
    sending = isDownload ? setTimeout(unlock, DOWNLOAD) : setTimeout(() => root.classList.add("slow"), SLOW);
  }

  const askTheSite = () => fetch("/healthz", { method: "HEAD" }).catch(() => null);

  /** A form that gets no answer is replaced by the browser's error page, so ask for something else first. */
  async function sendIfReachable({ target: form, submitter }) {
    lock();
    const asked = sending;
    const answer = await askTheSite();
    if (sending !== asked) return;
    unlock();
    // These two are a proxy's, for a site that is not running.
    if (!answer || [502, 504].includes(answer.status)) return dispatchEvent(new Event("unsent"));
    isChecked = true;
    if (submitter) submitter.click();
    else form.submit();
    isChecked = false;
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
    const isInDoubt = !navigator.onLine || Date.now() - loadedAt > JUST_REACHED;
    if (isChecked || !isInDoubt) return lock("download" in event.target.dataset);
    event.preventDefault();
    sendIfReachable(event);
  });

  // On these, a browser takes Enter for a press of the form's first button, whatever that does.
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !["checkbox", "radio", "range"].includes(event.target.type)) return;
    event.preventDefault();
    if (event.target.type === "checkbox" && !event.repeat) event.target.click();
  });

  // The line went before the page's scripts arrived. Nothing else can say so, or bring the page to life.
  addEventListener("error", ({ target }) => target instanceof HTMLScriptElement && reloadWhenReachable(), true);

  async function reloadWhenReachable() {
    if (isCutOff) return;
    isCutOff = true;
    do {
      const banner = document.getElementById("offline");
      if (banner) Object.assign(banner, { hidden: false, textContent: banner.dataset.offline });
      await new Promise((resolve) => setTimeout(resolve, TRY_AGAIN));
    } while (!(await askTheSite())?.ok);
    // A script that is blocked for good must not make the page load for ever.
    if (Date.now() - sessionStorage.getItem("reloaded-at") < RELOAD_ONCE_IN) return;
    sessionStorage.setItem("reloaded-at", Date.now());
    location.reload();
  }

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
