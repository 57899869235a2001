// Tells the styles how tall the window is. On a phone, 100vh includes what the browser's bars cover.
// Not a module, so that it runs before the page is drawn.

{
  const root = document.documentElement;
  const measure = () => root.style.setProperty("--window-height", `${root.clientHeight}px`);
  addEventListener("resize", measure);
  measure();
}
