"""The oldest supported Firefox, and WebKit. Playwright cannot drive either, so Selenium does."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from glob import glob
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.support.wait import WebDriverWait

from stack.servers import free_port
from tests.browser.table import session_cookie
from tests.live import until

FIREFOX_FOLDER = Path(os.environ.get("LUDO_FIREFOX") or Path(sys.prefix) / "firefox")

# Few frames, since each is drawn in software; no spare processes; and no asking Mozilla where it is.
# On a saturated machine, this Firefox can fail a page that it loads through a service worker.
FIREFOX_PREFERENCES = {
    "dom.serviceWorkers.enabled": False,
    "layout.frame_rate": 10,
    "browser.newtab.preload": False,
    "browser.region.network.url": "",
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


def firefox(preferences=None):
    if not (FIREFOX_FOLDER / "bin/geckodriver").exists():
        pytest.skip(
            f"needs Firefox 100: micromamba create -p {FIREFOX_FOLDER} -c conda-forge firefox=100 geckodriver"
            " (and apt install libdbus-glib-1-2), or name its folder in LUDO_FIREFOX"
        )
    options = webdriver.FirefoxOptions()
    options.binary_location = str(FIREFOX_FOLDER / "bin/FirefoxApp/firefox")
    options.add_argument("-headless")
    for name, value in (FIREFOX_PREFERENCES | (preferences or {})).items():
        options.set_preference(name, value)
    return _session([FIREFOX_FOLDER / "bin/geckodriver", "--websocket-port=0"], options)


def webkit():
    programs = glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")
    if not (programs and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("needs WebKit: install it (apt install webkit2gtk-driver xvfb xauth)")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = programs[0]
    options.add_argument("--automation")
    # With no graphics card, compositing only takes time.
    return _session(
        ["xvfb-run", "-a", "env", "WEBKIT_DISABLE_COMPOSITING_MODE=1", "WebKitWebDriver"], options
    )


@contextmanager
def _session(command, options):
    port = free_port()
    # A process group of its own, since xvfb-run does not pass a signal on.
    process = subprocess.Popen([*command, f"--port={port}"], start_new_session=True)
    try:
        until(lambda: is_connectable(port, "127.0.0.1"))
        with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as driver:
            yield driver
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class Window:
    """A browser's window on the site. Methods take a CSS selector, and wait until it matches."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, path, user=None):
        if user:
            self.open("/healthz")
            self.driver.add_cookie(session_cookie(user))
        self.driver.get(self.url + path)

    def visible(self, selector):
        """The matching elements that are visible now, without waiting."""
        return [each for each in self.driver.find_elements(By.CSS_SELECTOR, selector) if each.is_displayed()]

    def find(self, selector):
        wait = WebDriverWait(self.driver, 30, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: self.has_loaded() and self.visible(selector), f"no {selector}")[0]

    def has_loaded(self):
        # WebKit's driver does not wait for a page's scripts.
        return self.driver.execute_script("return document.readyState") == "complete"

    def click(self, selector):
        self.find(selector).click()

    def tap(self, selector):
        """Click at the element's centre, on whatever is on top there."""
        webdriver.ActionChains(self.driver, duration=0).click(self.find(selector)).perform()

    def press(self, key):
        webdriver.ActionChains(self.driver).send_keys(key).perform()

    def style(self, selector, name):
        return self.find(selector).value_of_css_property(name)
