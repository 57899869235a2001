import os
import shutil

import pytest
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import transaction
from playwright.sync_api import expect, sync_playwright

from daily.models import Day
from daily.services import days, screening
from tests import starting
from tests.browser import webdriver
from tests.live import Site

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

# Seeds the dice of a game on one device, and notes each request that a script makes.
BEFORE_EACH_PAGE = """{
  let seed = 1;
  crypto.getRandomValues = (bytes) => bytes.fill((seed = (seed * 48271) % 2147483647));
  window.fetches = [];
  const realFetch = fetch;
  window.fetch = (url, options) => {
    fetches.push({ url, method: options?.method, at: Date.now() });
    return realFetch(url, options);
  };
}"""

expect.set_options(timeout=20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "driver"} & {*item.fixturenames}:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="package")
def browser():
    # The shell is Chromium without its own toolbars, which take a second to draw for each new visitor.
    names = [
        os.environ.get("CHROMIUM", "chromium-headless-shell"),
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip(
            "needs Chromium: install it (apt install chromium-headless-shell), or name it in CHROMIUM"
        )
    # Nobody listens, so sound need not be made in small pieces.
    flags = ["--disable-gpu", "--disable-quic", "--audio-buffer-size=8192"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def seeded_days(transactional_db, monkeypatch):
    seeds = (bytes([number] * 32) for number in range(256))
    monkeypatch.setattr(screening, "fair_seed", lambda version: next(seeds))
    # A site that is kept between tests may have published its own since the database was emptied.
    Day.objects.all().delete()
    days.publish_ahead()


@pytest.fixture(scope="package")
def kept(django_db_setup, django_db_blocker):
    """The site that the last test used, since starting one takes longer than many a test."""
    sites = []
    yield sites
    for site in sites:
        site.stop()
    # The site outlives the last test's clean-up, and a heartbeat left behind would stop later tests' clocks.
    with django_db_blocker.unblock():
        call_command("flush", interactive=False)


@transaction.atomic
def renumber_content_types(ids):
    """Emptying the database after a test gives them new ids, and a running site remembers the old."""
    for each in ContentType.objects.all():
        Permission.objects.filter(content_type=each).update(content_type=ids[each.natural_key()])
        ContentType.objects.filter(pk=each.pk).update(id=ids[each.natural_key()])
    ContentType.objects.clear_cache()


@pytest.fixture
def site(seeded_days, kept, site_environment, tmp_path):
    """The site finds its dailies published, and so draws no dice of its own for them."""
    if kept and (kept[0].settings != site_environment or kept[0].process.poll() is not None):
        kept.pop().stop()
    if not kept:
        kept.append(Site(tmp_path / "site.log", **site_environment))
        kept[0].start()
        kept[0].content_types = {each.natural_key(): each.pk for each in ContentType.objects.all()}
    (site,) = kept
    renumber_content_types(site.content_types)
    site.log.write_text("")
    yield site
    print(site.log.read_text())


@pytest.fixture
def game(site, owner):
    """The owner's, against Goldie. Give it dice with `rig`."""
    return starting.against_computers(owner, "one-opponent")


@pytest.fixture
def visit(site, browser):
    """Open a path as a new visitor. `page.problems` gathers script errors and console errors."""
    contexts = []

    def visit(path="/", device=DESKTOP, **options):
        # Once a service worker has started, which it does in its own time, page.route() misses requests.
        options.setdefault("service_workers", "block")
        contexts.append(browser.new_context(base_url=site.url, **device, **options))
        contexts[-1].add_init_script(BEFORE_EACH_PAGE)
        page = contexts[-1].new_page()
        page.problems = []
        page.on("pageerror", lambda error: page.problems.append(str(error)))
        page.on("console", lambda line: line.type == "error" and page.problems.append(line.text))
        page.goto(path)
        return page

    yield visit
    for context in contexts:
        context.close()


@pytest.fixture(scope="module", params=[webdriver.firefox, webdriver.webkit], ids=["Firefox 100", "WebKit"])
def driver(request):
    with request.param() as driver:
        yield driver


@pytest.fixture
def window(site, driver):
    """A new visitor's window, once in each of the browsers that Playwright cannot drive."""
    driver.set_window_size(500, 800)
    yield webdriver.Window(driver, site.url)
    driver.delete_all_cookies()
    driver.get("about:blank")
