"""What a player feels, in Chromium at phone size: `python -m benchmarks.browser`."""

import shutil
import tempfile
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

from playwright.sync_api import Page, Request, sync_playwright

from stack.site import Web, environment_with

LATENCY_MS = 300
ROLLS = 120
WAIT_SECONDS = 32
READY = "#table:not(.moving) :is(#roll:not([aria-disabled]), .choice), #result"
# For each tap, the time until a frame is drawn in which the die or a token moves; for each line of the
# log, when it came.
WATCH = """() => {
  Object.assign(window, { taps: [], lines: [] });
  addEventListener("pointerup", ({ timeStamp }) => {
    const look = () => {
      if (document.getAnimations().every((each) => each instanceof CSSAnimation)) requestAnimationFrame(look);
      else setTimeout(() => taps.push(performance.now() - timeStamp));
    };
    requestAnimationFrame(look);
  });
  const log = document.getElementById("log");
  const note = () => lines.push([log.lastChild.className, performance.now()]);
  new MutationObserver(note).observe(log, { childList: true });
}"""
TRANSFERRED = "performance.getEntries().reduce((sum, each) => sum + (each.encodedBodySize ?? 0), 0)"


def play(page: Page) -> tuple[list[float], list[float]]:
    """Play a while, and return the taps' delays and the lengths of computers' steps, in milliseconds."""
    page.evaluate(WATCH)
    while page.wait_for_selector(READY) and page.locator("#log li").count() < ROLLS:
        page.wait_for_timeout(400)
        choices = page.locator(".choice")
        (choices.last if choices.count() else page.locator("#roll")).tap()
    lines = pairwise(page.evaluate("lines"))
    steps = [end - start for (first, start), (second, end) in lines if "blue" not in (first, second)]
    return page.evaluate("taps"), steps


def wait_at_a_table(page: Page) -> list[float]:
    """Make a table and wait at it. Returns the seconds between the requests that its page then makes."""
    page.goto("/tables/new/")
    page.get_by_role("button", name="Make a table").click()
    page.wait_for_selector("live-table")
    # The page asks as it loads, and again as its stream opens.
    page.wait_for_timeout(2000)
    sent: list[Request] = []
    page.on("request", lambda request: sent.append(request))
    page.wait_for_timeout(1000 * WAIT_SECONDS)
    moments = [request.timing["startTime"] / 1000 for request in sent if request.response()]
    return [later - earlier for earlier, later in pairwise(moments)]


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Web(Path(folder) / "log", environment_with(LUDO_DATA_DIR=folder)) as web,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        first = browser.new_page(base_url=web.url)
        first.goto("/")
        first.click("[value=classic]")
        first.wait_for_selector("#roll")
        address, cookies = first.url, first.context.storage_state()
        first.close()

        page = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True, storage_state=cookies)
        page.goto(address)
        print(f"a first visit to a board: {page.evaluate(TRANSFERRED) / 1000:.0f} KB")
        network = page.context.new_cdp_session(page)
        network.send("Network.enable")
        slow = {"offline": False, "latency": LATENCY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
        network.send("Network.emulateNetworkConditions", slow)
        taps, steps = play(page)
        gaps = wait_at_a_table(browser.new_page(base_url=web.url))
    print(
        f"from a tap to motion: median {median(taps):.0f} ms, worst {max(taps):.0f} ms, of {len(taps)} taps"
    )
    print(f"a computer's roll and move: mean {mean(steps):.0f} ms, of {len(steps)} steps")
    print(f"between a waiting table's requests: least {min(gaps):.2f} s, of {len(gaps)} gaps")


if __name__ == "__main__":
    main()
