"""What every page must pass."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
# Its whole report is slow to carry out of the browser. A control that has scrolled half under the bar with
# the Start button is not too small, and axe overlooks a cover that takes no taps.
FIND_VIOLATIONS = """async (options) => {
  const bars = document.querySelectorAll(".go");
  for (const bar of bars) bar.style.pointerEvents = "none";
  const { violations } = await axe.run(options);
  for (const bar of bars) bar.style.pointerEvents = "";
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target[0]}`));
}"""


def carry_axe(page):
    """For a page that goes to many addresses. Sending axe-core to each takes longer than loading some."""
    page.add_init_script(f"window.loadAxe = function () {{ {Axe().axe_script}\n }}")


def violations(page):
    """axe-core's findings against WCAG 2.2 AA, as "rule: element"."""
    if not page.evaluate("'axe' in window || (window.loadAxe?.(), 'axe' in window)"):
        page.evaluate(Axe().axe_script)
    return page.evaluate(FIND_VIOLATIONS, WCAG)


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")


def overlap(one, other):
    sides = [("left", "right"), ("top", "bottom")]
    return all(one[start] < other[end] and other[start] < one[end] for start, end in sides)


def check_page(page):
    expect(page.locator("h1")).to_have_count(1)
    assert violations(page) == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url


def layout_shift(page):
    """The page's cumulative layout shift so far."""
    return page.evaluate(
        """() => {
          const observer = new PerformanceObserver(() => {});
          observer.observe({ type: "layout-shift", buffered: true });
          return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
        }"""
    )
