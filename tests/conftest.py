"""The fixed cast (owner, other, stranger), and the real site for tests that need it."""

import gc
import shutil

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.utils import translation

from accounts.models import User
from ludo_site.server import data_folder
from stack import servers
from stack.site import environment_with
from tests import starting
from tests.live import Site
from tests.ludo_site.operating import in_shell

# A test is slow if it has one of these markers or fixtures, or is in one of these folders.
SLOW_MARKERS = {"slow", "live", "browser"}
SLOW_FIXTURES = {"site", "browser", "driver", "has_servers", "prepared_folder"}
SLOW_FOLDERS = {"browser", "training"}
# A test is about pages if its folder has one of these names, or its file's name ends with one.
ABOUT_PAGES = {"views", "presentation", "page", "pages", "telling", "sharing", "translated", "passwords"}

PREPARE = """
from daily.services import days
from ludo_site.server.web import static_files
static_files.collect()
days.publish_ahead()
"""


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run every test, and take a skip as a failure")
    parser.addoption("--pass", choices=["quick", "postgres", "sqlite"], help="tests/passes.py gives this")


def is_slow(item):
    return (
        any(map(item.get_closest_marker, SLOW_MARKERS))
        or not SLOW_FIXTURES.isdisjoint(item.fixturenames)
        or item.path.parent.name in SLOW_FOLDERS
    )


def is_about_pages(item):
    names = {item.path.parent.name, item.path.stem.rpartition("_")[2]}
    return item.get_closest_marker("browser") or not names.isdisjoint(ABOUT_PAGES)


def belongs_in_this_pass(item):
    this_pass = item.config.getoption("--pass")
    if this_pass == "quick" and is_slow(item):
        return False
    if item.get_closest_marker("postgres"):
        return this_pass in (None, "postgres")
    if item.get_closest_marker("sqlite"):
        return connection.vendor == "sqlite"
    if this_pass != "postgres":
        return True
    # With --all, PostgreSQL also gets the tests of services and calls. test_routes.py asks it for each page.
    uses_database = item.get_closest_marker("django_db") or {"db", "transactional_db"} & {*item.fixturenames}
    return item.config.getoption("--all") and uses_database and not is_about_pages(item)


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not belongs_in_this_pass(item)])
    items[:] = filter(belongs_in_this_pass, items)
    if hasattr(config, "workerinput"):
        # Workers take whole files, in this order. The slow ones go first, so that all finish together.
        slow = {item.path for item in items if is_slow(item)}
        items.sort(key=lambda item: (item.path not in slow, item.path.parent.name != "faults"))
    # What has been loaded by now stays, so the garbage collector need not check it again.
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres") and connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL: install it (apt install postgresql), and run bin/test --all")


def pytest_terminal_summary(terminalreporter, config):
    if config.getoption("--pass") == "quick":
        terminalreporter.line("These were the quick tests. `bin/test --all` runs the rest too.")
    skipped = terminalreporter.stats.get("skipped", [])
    if skipped:
        verdict = "WHICH IS A FAILURE HERE" if config.getoption("--all") else "SO THIS RUN PROVES LESS"
        terminalreporter.section(f"{len(skipped)} TESTS WERE SKIPPED, {verdict}", "!", red=True, bold=True)
        for reason in sorted({report.longrepr[-1].removeprefix("Skipped: ") for report in skipped}):
            terminalreporter.line(reason, red=True)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--all") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    # Each xdist worker has a data folder of its own, where `site` looks for SQLite under the usual name.
    if "sqlite" not in settings.DATABASES["default"]["ENGINE"]:
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")


@pytest.fixture(scope="session")
def has_servers():
    """For tests that start a PostgreSQL and a Redis of their own."""
    if not (servers.postgres_folder() and shutil.which("redis-server")):
        pytest.skip("needs PostgreSQL and Redis: install them (apt install postgresql redis-server)")


@pytest.fixture(scope="session")
def prepared_folder(request, tmp_path_factory):
    """Gives a new data folder as a site's first start leaves it, which saves the next most of its time."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if hasattr(request.config, "workerinput") else own
    original = shared / "prepared"
    with data_folder.locked(shared):
        if not original.exists():
            folder = tmp_path_factory.mktemp("preparing")
            in_shell(environment_with(LUDO_DATA_DIR=str(folder)), PREPARE)
            (folder / data_folder.SECRET_FILE).unlink()
            folder.rename(original)
    return lambda: shutil.copytree(original, tmp_path_factory.mktemp("data"), dirs_exist_ok=True)


@pytest.fixture(autouse=True)
def _fresh_limits_and_language():
    cache.clear()
    translation.deactivate()


@pytest.fixture
def owner(db):
    return User.objects.create_user("ada", password="a long password")


@pytest.fixture
def other(db):
    return User.objects.create_user("bram", password="a long password")


@pytest.fixture
def stranger(db):
    return User.objects.create_user("cleo", password="a long password")


@pytest.fixture
def table(owner):
    """A new game of the owner against Goldie."""
    return starting.against_computers(owner, "one-opponent")


@pytest.fixture
def duel(owner, other):
    """A new duel: the owner is Red, and the other Violet."""
    return starting.start("duel", [owner, other])


@pytest.fixture
def site_environment():
    """Override this to give `site` other environment variables."""
    return {}


@pytest.fixture
def site(transactional_db, tmp_path, site_environment):
    """`ludo-site serve`, with its Celery worker, on the database that the test's own ORM calls use."""
    site = Site(tmp_path / "site.log", **site_environment)
    site.start()
    yield site
    site.stop()
    print(site.log.read_text())
