"""Offline play in Chromium at phone size, with the processor slowed four times in each of two ways."""

import os
import shutil
import signal
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from statistics import median

from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks.browser import READY, WATCH
from benchmarks.harness import Run
from stack.site import Web, environment_with

Slowing = Callable[[Page], AbstractContextManager[None]]

SLOWED = 4
RUNS_FOR_SECONDS = 0.004
# The times at which a page first has a board, and one that takes a tap.
NOTE_TIMES = """{
  window.times = {};
  const note = (name) => requestAnimationFrame(() => (times[name] ??= Date.now()));
  new MutationObserver(() => {
    if (document.getElementById("pieces")) note("visible");
    if (document.querySelector("main:not(.pictured) #dock")) note("ready");
  }).observe(document, { childList: true, subtree: true });
}"""
# It taps the first game as soon as the list has it.
CONTINUE = """new MutationObserver((_, observer) => {
  const link = document.querySelector("#running a");
  if (link) observer.disconnect(), link.click();
}).observe(document, { childList: true, subtree: true })"""


def throttled(run: Run) -> Iterator[str]:
    """By Chromium's own throttle, which slows the page and leaves its worker at full speed."""
    return _measure(run, _throttle)


def all_slowed(run: Run) -> Iterator[str]:
    """The page, Python's worker and the service worker alike."""
    return _measure(run, _stop_and_continue)


def _measure(run: Run, slowed: Slowing) -> Iterator[str]:
    folder = run.cleanup.enter_context(tempfile.TemporaryDirectory())
    web = run.cleanup.enter_context(Web(Path(folder, "log"), environment_with(LUDO_DATA_DIR=folder)))
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    browser = run.cleanup.enter_context(sync_playwright()).chromium.launch(executable_path=program)
    phone = browser.new_context(base_url=web.url, viewport={"width": 360, "height": 640}, has_touch=True)
    phone.set_default_timeout(180_000)
    page = phone.new_page()
    yield _download(page)
    web.stop()
    page.goto("/")
    page.click("[value=classic]")
    page.wait_for_selector(READY)
    page.evaluate(WATCH)
    with slowed(page):
        for _tap in range(run.size(12, least=4)):
            page.wait_for_timeout(400)
            page.locator(READY).last.tap()
            page.wait_for_selector(READY)
    delays = page.evaluate("taps")
    yield f"{len(delays)} taps until motion: median {median(delays):.0f} ms, worst {max(delays):.0f} ms"
    page.close()
    phone.add_init_script(NOTE_TIMES)
    phone.add_init_script(CONTINUE)
    openings = [_open(phone, slowed) for _time in range(run.size(5, least=2))]
    names = ["the site to the saved board", "the game to the saved board", "the site to a board that plays"]
    for name, seconds in zip(names, zip(*openings, strict=True), strict=True):
        yield f"from opening {name}: median {median(seconds):.2f} s, worst {max(seconds):.2f} s"


def _download(page: Page) -> str:
    page.goto("/offline/")
    files = page.request.get("/offline/release/").json()["files"]
    answers = [page.request.get(piece["url"]) for file in files for piece in file["pieces"]]
    size = sum(int(answer.headers["content-length"]) for answer in answers)
    began = time.monotonic()
    page.click("#get")
    page.wait_for_selector(".ready")
    return f"the download: {size / 1e6:.2f} MB, ready after {time.monotonic() - began:.0f} s at full speed"


def _open(phone: BrowserContext, slowed: Slowing) -> tuple[float, float, float]:
    with phone.new_page() as page, slowed(page):
        began = time.time() * 1000
        page.goto("/", wait_until="commit")
        page.wait_for_selector("main:not(.pictured) #dock")
        page.evaluate("new Promise(requestAnimationFrame)")
        times, opened = page.evaluate("times"), page.evaluate("performance.timeOrigin")
    visible, ready = times["visible"], times["ready"]
    return (visible - began) / 1000, (visible - opened) / 1000, (ready - began) / 1000


@contextmanager
def _throttle(page: Page) -> Iterator[None]:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    yield


@contextmanager
def _stop_and_continue(page: Page) -> Iterator[None]:
    """Lets the processes of this browser's pages run for a quarter of the time."""
    browser = page.context.browser
    assert browser
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [each["id"] for each in processes if each["type"] == "renderer"]
    done = threading.Event()

    def send(how: signal.Signals) -> None:
        for renderer in renderers:
            with suppress(ProcessLookupError):
                os.kill(renderer, how)

    def slow() -> None:
        while not done.is_set():
            began = time.monotonic()
            time.sleep(RUNS_FOR_SECONDS)
            send(signal.SIGSTOP)
            time.sleep((SLOWED - 1) * (time.monotonic() - began))
            send(signal.SIGCONT)

    thread = threading.Thread(target=slow)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


MEASURES = [throttled, all_slowed]
