// Keeps what was typed or chosen in a page's forms, while the page is fetched again in another language.
// It runs before the page's own scripts, which then start from those values.

{
  const KEY = "forms-before-language";
  const KEPT = 'main :is(input, select, textarea)[name]:not([type="hidden"], [type="password"], [readonly], [name="language"])';

  const isTicked = ({ type }) => type === "radio" || type === "checkbox";
  const nameOf = (field) => `${field.form?.getAttribute("action")} ${field.name} ${isTicked(field) ? field.value : ""}`;
  const propertyOf = (field) => (isTicked(field) ? "checked" : "value");

  document.getElementById("languages")?.addEventListener("formdata", () => {
    const values = [...document.querySelectorAll(KEPT)].map((field) => [nameOf(field), field[propertyOf(field)]]);
    const opened = [...document.querySelectorAll("main details[id][open]")].map(({ id }) => id);
    if (values.length) sessionStorage.setItem(KEY, JSON.stringify({ path: location.pathname, values, opened }));
  });

  const saved = JSON.parse(sessionStorage.getItem(KEY));
  sessionStorage.removeItem(KEY);
  if (saved?.path === location.pathname) {
    const values = new Map(saved.values);
    for (const field of document.querySelectorAll(KEPT)) {
      if (values.has(nameOf(field))) field[propertyOf(field)] = values.get(nameOf(field));
    }
    for (const id of saved.opened) document.getElementById(id)?.setAttribute("open", "");
  }
}
