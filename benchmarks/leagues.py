"""What the pages of a league of 12 and of 500 cost, on a site of its own and among a million other results.

    python -m benchmarks.leagues

Every member has played every day of this month and the last. It works in scratch databases: on SQLite, or
beside the one that DATABASE_URL names. It exits with 1 if a page costs over twice as much on the large site,
or if the number of its queries differs at all.
"""

import secrets
import statistics
import sys
import time
from collections import defaultdict
from typing import Any
from unittest import mock

from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.leaderboard import DAYS, LARGE, add_players, add_results, copy, scratch_databases, use

SIZES = (12, 500)
OTHER_LEAGUES = 10_000
TURNS, REQUESTS = 4, 3
MOST = 2.0


def fill(large: bool) -> None:
    """The two leagues have no member in common."""
    from daily.models import League, Membership, start_of
    from daily.services import days, screening
    from daily.services.leagues import months

    members, first = sum(SIZES), months.current().previous.first
    add_players(1, LARGE if large else members)
    with mock.patch.object(screening, "fair_seed", side_effect=lambda version: secrets.token_bytes(32)):
        for days_ago in reversed(range((days.today() - first).days + 1)):
            add_results(days_ago, 1, LARGE if large and days_ago < DAYS else members)
    joined = Membership(joined_at=start_of(first))
    for number, size in enumerate(SIZES, 1):
        League.objects.create(id=number, code=f"size{size}", name="A league", created_at=joined.joined_at)
        ahead = sum(SIZES[: number - 1])
        copy(joined, ahead + 1, ahead + size, league_id=str(number), user_id="n")
    if large:
        copy(League(name="Another"), 3, OTHER_LEAGUES + 2, id="n", code="'c' || n")
        copy(joined, members + 1, LARGE, league_id=f"3 + n %% {OTHER_LEAGUES}", user_id="n")
    # The site never gives SQLite statistics, and PostgreSQL gathers them by itself.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")


def requests() -> dict[tuple[str, int], tuple[Any, str]]:
    """A signed-in client and an address, by the page's name and the league's size."""
    from django.test import Client

    from daily.models import Membership
    from daily.services.leagues import months

    found: dict[tuple[str, int], tuple[Any, str]] = {}
    for size in SIZES:
        client, home = Client(headers={"Host": "localhost"}), f"/leagues/size{size}/"
        client.force_login(Membership.objects.filter(league__code=f"size{size}").latest("user_id").user)
        last_month = f"{home}months/{months.current().previous}"
        addresses = {
            "first page": home,
            "API": f"/api/v1{home}",
            "a whole month": f"{last_month}/",
            "its CSV": f"{last_month}.csv",
            "champions, one month": f"{home}champions/",
            "own leagues": "/leagues/",
        }
        found |= {(name, size): (client, address) for name, address in addresses.items()}
    return found


def compare(small: str, large: str) -> bool:
    """The two databases take turns, so that whatever else the machine is doing falls on both."""
    asked = {}
    for database in (small, large):
        use(database)
        fill(database == large)
        asked[database] = requests()
    times: dict[tuple[str, str, int], list[float]] = defaultdict(list)
    queries: dict[str, set[int]] = defaultdict(set)
    for database in (small, large) * TURNS:
        use(database)
        for (name, size), (client, address) in asked[database].items():
            client.get(address)
            with CaptureQueriesContext(connection) as captured:
                assert client.get(address).status_code == 200, address
            queries[name].add(len(captured))
            for _request in range(REQUESTS):
                started = time.perf_counter()
                client.get(address)
                times[database, name, size].append(1000 * (time.perf_counter() - started))
    print(f"{connection.vendor:<22}{'members':>8}{'alone':>10}{'a million':>12}{'ratio':>8}{'queries':>9}")
    holds = True
    for name, size in asked[small]:
        before, after = (statistics.median(times[database, name, size]) for database in (small, large))
        counts = ", ".join(map(str, sorted(queries[name])))
        print(f"{name:<22}{size:>8}{before:>7.1f} ms{after:>9.1f} ms{after / before:>8.2f}{counts:>9}")
        holds &= after <= MOST * before and len(queries[name]) == 1
    return holds


def main() -> int:
    with scratch_databases("leagues") as scratch:
        return 0 if compare(*scratch) else 1


if __name__ == "__main__":
    sys.exit(main())
