// Start times, shown and typed in the viewer's own zone. Without scripts, they are in UTC.

const STYLE = { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit", timeZoneName: "short", numberingSystem: "latn" };

/** The page's language, in the viewer's own variety if their browser names one. */
function locale() {
  const { lang } = document.documentElement;
  return navigator.languages.find((each) => each.split("-")[0] === lang) ?? lang;
}

export function showTimes(root) {
  for (const time of root.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(locale(), STYLE);
  }
}

export function typeInOwnZone(input) {
  if (input.dataset.utc) {
    const stored = new Date(input.dataset.utc);
    input.value = new Date(stored - stored.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  }
  // The clocks may change before then, so the offset is that of the time typed.
  input.form.addEventListener("formdata", ({ formData }) => {
    if (input.value) formData.set("behind", Math.round(new Date(input.value).getTimezoneOffset()));
  });
}
