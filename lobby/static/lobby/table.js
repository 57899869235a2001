// A table, on its own page or on an end screen.

const usualTitle = document.title;

function showNewsInTitle() {
  const news = document.getElementById("state")?.dataset.news;
  if (news !== undefined) document.title = document.hidden && news ? `● ${news} · ${usualTitle}` : usualTitle;
}

for (const type of ["drawn", "visibilitychange"]) document.addEventListener(type, showNewsInTitle);
addEventListener("formdata", ({ target, formData }) => target.id === "table-form" && formData.set("has_scripts", ""));
