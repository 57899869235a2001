"""Standing between a page in Chromium and the site."""

from playwright.sync_api import expect

from tests.live import until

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
