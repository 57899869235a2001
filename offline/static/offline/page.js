// What the server would do for a page that comes from the download: its theme and look, and a change of language.

import { keepLanguage } from "./kept.js";
import { preferences } from "./preferences.js";

const A_YEAR = 365 * 24 * 3600;

const { theme = "system", look = "" } = preferences();
Object.assign(document.documentElement.dataset, { theme, look });

document.getElementById("languages")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const language = event.submitter.value;
  document.cookie = `django_language=${language}; path=/; max-age=${A_YEAR}; samesite=lax`;
  await keepLanguage(language);
  location.reload();
});
