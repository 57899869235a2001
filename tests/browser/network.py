"""Standing between a page in Chromium and the site."""

import re

from playwright.sync_api import expect

from tests.live import until

LIVE = re.compile("/live/")
# Not by fetch, whose calls the tests count. It blocks, since a page without scripts runs no callbacks.
PROBE = """() => {
  const request = new XMLHttpRequest();
  request.open("GET", "/healthz?probe", false);
  request.send();
  return request.status;
}"""


def intercept(page, pattern, handler, **options):
    """Use this in place of `page.route`, which returns before a loaded page's requests are being caught."""
    page.route("**/healthz?probe", lambda route: route.fulfill(status=204))
    until(lambda: page.evaluate(PROBE) == 204)
    page.route(pattern, handler, **options)


def hold(page, pattern):
    """Keep matching requests from the server. Returns a function that waits for the next one's route."""
    held = []
    intercept(page, pattern, lambda route: held.append(route))

    def next_held():
        # Playwright calls the handler only while it is being called itself.
        until(lambda: page.wait_for_timeout(0) or held)
        return held.pop(0)

    return next_held


def go_offline(page):
    """Cut the line, and wait until the page says so, which it can only once its scripts have arrived."""
    page.wait_for_load_state()
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()


def silence_live_connection(page):
    """Load the page again, with a connection that seems to be open and brings nothing."""
    page.route_web_socket(LIVE, lambda socket: None)
    page.reload()


def live_frames(page, event):
    """From the page's next load, a list of what it has sent ("framesent") or got ("framereceived")."""
    frames = []
    page.on("websocket", lambda socket: socket.on(event, lambda frame: frames.append(frame)))
    return frames


def catch_up(page):
    """On SQLite, a write from the test's own process gives the site no notice, so the page must ask."""
    page.evaluate("dispatchEvent(new Event('online'))")
