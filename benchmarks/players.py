"""What the staff's list of players costs with 1,000 players, and with a million.

    python -m benchmarks.players

It works in a scratch database: on SQLite, or beside the one that DATABASE_URL names. It exits with 1 if
anything costs over 3 times as much.
"""

import os
import statistics
import sys
import tempfile
import time

import django
from django.db import connection

from benchmarks.leaderboard import copy

SMALL, LARGE = 1_000, 1_000_000
REQUESTS = 15
MOST = 3.0
ADDRESSES = {
    "first page": "/admin/accounts/user/",
    "accounts only": "/admin/accounts/user/?standing=accounts",
    "barred only": "/admin/accounts/user/?standing=barred",
    "search by name": "/admin/accounts/user/?q=Name7",
    "search by email": "/admin/accounts/user/?q=name700@example.com",
    "a profile": "/players/name700/",
}


def add_players(first: int, last: int) -> None:
    """One in ten has an account, and the first hundred are barred."""
    from accounts.models import User

    columns = {
        "id": "n",
        "username": "'name' || n",
        "email": "'name' || n || '@example.com'",
        "is_guest": "n %% 10 > 0",
        "is_barred": "n <= 100",
        "is_staff": "n = 10",
        "is_superuser": "n = 10",
    }
    copy(User(), first, last, **columns)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def measure() -> dict[str, float]:
    """The median milliseconds of whole requests."""
    from django.test import Client

    from accounts.models import User

    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.get(is_staff=True))
    times = {name: list[float]() for name in ADDRESSES}
    for _round in range(REQUESTS):
        for name, address in ADDRESSES.items():
            started = time.perf_counter()
            assert client.get(address).status_code == 200, address
            times[name].append(1000 * (time.perf_counter() - started))
    return {name: statistics.median(each) for name, each in times.items()}


def compare() -> bool:
    add_players(1, SMALL)
    small = measure()
    add_players(SMALL + 1, LARGE)
    large = measure()
    print(f"{connection.vendor:<18}{'1,000':>10}{'a million':>12}{'ratio':>8}")
    for name, before in small.items():
        print(f"{name:<18}{before:>7.1f} ms{large[name]:>9.1f} ms{large[name] / before:>8.2f}")
    return all(large[name] <= MOST * before for name, before in small.items())


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="ludo_site.settings", LUDO_DATA_DIR=folder, LUDO_SITE_URL="")
        django.setup()
        from ludo_site.server.web import static_files

        static_files.collect()
        name = connection.settings_dict["NAME"]
        connection.settings_dict["TEST"]["NAME"] = f"{name}_players_benchmark"
        connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
        try:
            return 0 if compare() else 1
        finally:
            connection.creation.destroy_test_db(name, verbosity=0)


if __name__ == "__main__":
    sys.exit(main())
