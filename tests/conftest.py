"""The fixed cast (owner, other, stranger), and the real site for tests that need it."""

import pytest
from django.core.cache import cache
from django.db import connection

from accounts.models import User
from tests.live import Site


def pytest_runtest_setup(item):
    if item.get_closest_marker("postgres") and connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL")


@pytest.fixture(autouse=True)
def _fresh_limits():
    cache.clear()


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
