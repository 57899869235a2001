// What the server would do for a page that comes from the download: its theme, and a change of language.

import { keepLanguage } from "./kept.js";
import { preferences } from "./preferences.js";

const A_YEAR = 365 * 24 * 3600;

document.documentElement.dataset.theme = preferences().theme ?? "system";

document.getElementById("languages")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const language = event.submitter.value;
  document.cookie = `django_language=${language}; path=/; max-age=${A_YEAR}; samesite=lax`;
  await keepLanguage(language);
  location.reload();
});
