"""What the daily's pages cost with 1,000 results, and with 100,000 in a day and a million in all.

    python -m benchmarks.leaderboard

It works in scratch databases: on SQLite, or beside the one that DATABASE_URL names. It exits with 1 if a
first page, with the rank of a player near the bottom, costs over 3 times as much or takes more queries.
"""

import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import django
from django.conf import settings
from django.db import connection, transaction
from django.db.models.expressions import DatabaseDefault
from django.test.utils import CaptureQueriesContext

SMALL, LARGE, DAYS = 1_000, 100_000, 10
TURNS, REQUESTS = 6, 5
MOST = 3.0


def copy(row: Any, first: int, last: int, **columns: str) -> None:
    """Insert a copy of an unsaved row for each `n` in a range, with some columns given as SQL."""
    names, values, parameters = [], [], []
    for field in row._meta.concrete_fields:
        value = None if field.generated else getattr(row, field.attname)
        if field.column in columns:
            values.append(columns[field.column])
        elif field.primary_key or value is None or isinstance(value, DatabaseDefault):
            continue
        else:
            values.append("%s")
            parameters.append(field.get_db_prep_save(value, connection))
        names.append(connection.ops.quote_name(field.column))
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE counter(n) AS (SELECT CAST({first} AS BIGINT)"
            f" UNION ALL SELECT n + 1 FROM counter WHERE n < {last})"
            f" INSERT INTO {row._meta.db_table} ({', '.join(names)}) SELECT {', '.join(values)} FROM counter",
            parameters,
        )


def add_players(first: int, last: int) -> None:
    from accounts.models import User

    copy(User(), first, last, id="n", username="'player' || n")


@transaction.atomic
def add_results(days_ago: int, first: int, last: int) -> None:
    """A result for each player: 45% win, 45% lose, and 10% resign, which makes one huge tie."""
    from django.db.models import Count

    from daily.models import ONE_DAY, Attempt, LeaderboardKind, Tally, Week
    from daily.services import days, scores
    from games.models import Game

    day = days.publish(days.today() - ONE_DAY * days_ago)
    game_id = f"'g' || (10000000000 + {days_ago * LARGE} + n)"
    position = "56,56,56,56/0,0,0,0 0 0"
    copy(Game(origin_key="daily", rules="classic", position=position, ending="home"), first, last, id=game_id)
    # Sums of unrelated remainders give bell curves, whose tails fill up as more people play.
    rolls = "(55 + n * 7919 %% 31 + n * 104729 %% 37 + n * 1299709 %% 41)"
    distance = "(1 + n * 7919 %% 71 + n * 104729 %% 73 + n * 1299709 %% 79)"
    skill = "(n * 7919 %% 331 + n * 104729 %% 337 + n * 1299709 %% 317)"

    def by_outcome(won: object, lost: object, resigned: object) -> str:
        return f"CASE WHEN n %% 20 < 9 THEN {won} WHEN n %% 20 < 18 THEN {lost} ELSE {resigned} END"

    copy(
        Attempt(day=day, listed=True),
        first,
        last,
        user_id="n",
        game_id=game_id,
        outcome=by_outcome("'won'", "'lost'", "'resigned'"),
        rolls=rolls,
        distance=distance,
        score=by_outcome(rolls, f"{scores.LOST} + {distance}", scores.GAVE_UP),
        skill=by_outcome(skill, skill, "NULL"),
        accuracy=f"(1000 - {skill}) / 10.0",
        moves="'moves' || n",
    )
    copy(Week(date=day.date, days=5), first, last, user_id="n", score=skill)
    Tally.objects.filter(date=day.date).delete()
    entries: list[tuple[str, Any, str]] = [
        (LeaderboardKind.RESULTS, day.attempts.all(), "score"),
        (LeaderboardKind.SKILL, day.attempts.exclude(skill=None), "skill"),
        (LeaderboardKind.WEEK, Week.objects.filter(date=day.date), "score"),
    ]
    Tally.objects.bulk_create(
        Tally(date=day.date, board=board, score=score, players=players)
        for board, rows, key in entries
        for score, players in rows.values_list(key).annotate(Count("id"))
    )


def visitor(players: int) -> tuple[Any, dict[str, str]]:
    """A client signed in as a player near the bottom, and the pages that it asks for."""
    from django.test import Client

    from accounts.models import User
    from daily.services import boards, days, scores

    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    day = days.find("today")
    low = day.attempts.filter(score__lt=scores.GAVE_UP, skill__gt=700).latest("score").user
    User.objects.filter(id=low.id).update(is_staff=True, is_superuser=True)
    client = Client(headers={"Host": "localhost"})
    client.force_login(low)
    board = f"/daily/{day}/leaderboard/"
    me = client.get(f"/api/v1{board}").json()["me"]
    print(f"{players:,} results today; the player is ranked {me['rank']:,}", file=sys.stderr)
    return client, {
        "first page": board,
        "first page, API": f"/api/v1{board}",
        "first page, skill": f"{board}skill/",
        "first page, 7-day skill": f"{board}week/",
        "last page": f"{board}?page={players // boards.PAGE_SIZE}",
        "own result and plot": "/daily/",
        "admin list": "/admin/daily/attempt/",
        "admin list, one day": f"/admin/daily/attempt/?day={day}",
        "admin list, one player": f"/admin/daily/attempt/?q={low.username}",
        "admin list, struck": "/admin/daily/attempt/?struck=yes",
    }


def fill(large: bool) -> None:
    players = LARGE if large else SMALL
    add_players(1, players)
    for days_ago in reversed(range(DAYS if large else 1)):
        add_results(days_ago, 1, players)


def use(database: str) -> None:
    connection.close()
    connection.settings_dict["NAME"] = database


def compare(small: str, large: str) -> bool:
    """The two databases take turns, so that whatever else the machine is doing falls on both."""
    visitors = {}
    for database in (small, large):
        use(database)
        fill(database == large)
        visitors[database] = visitor(LARGE if database == large else SMALL)
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    queries = {}
    for database in (small, large) * TURNS:
        use(database)
        client, addresses = visitors[database]
        for name, address in addresses.items():
            with CaptureQueriesContext(connection) as captured:
                assert client.get(address).status_code == 200, address
            queries[database, name] = len(captured)
            for _request in range(REQUESTS):
                started = time.perf_counter()
                client.get(address)
                times[database, name].append(1000 * (time.perf_counter() - started))
    print(f"{connection.vendor:<26}{'1,000':>10}{'a million':>12}{'ratio':>8}{'queries':>10}")
    holds = True
    for name in addresses:
        before, after = (statistics.median(times[database, name]) for database in (small, large))
        few, many = queries[small, name], queries[large, name]
        print(f"{name:<26}{before:>7.1f} ms{after:>9.1f} ms{after / before:>8.2f}{f'{few}, {many}':>10}")
        holds &= not name.startswith("first page") or (after <= MOST * before and few == many)
    return holds


@contextmanager
def scratch_databases(label: str) -> Iterator[list[str]]:
    """Set Django up, and give the names of two empty databases, for `use`."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        os.environ.update(DJANGO_SETTINGS_MODULE="ludo_site.settings", LUDO_DATA_DIR=folder, LUDO_SITE_URL="")
        settings.STATIC_ROOT.mkdir()
        settings.STORAGES["staticfiles"] = {
            "BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"
        }
        django.setup()
        original, scratch = str(connection.settings_dict["NAME"]), []
        for size in ("small", "large"):
            connection.settings_dict["TEST"]["NAME"] = f"{original}_{label}_{size}"
            scratch.append(connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False))
            cleanup.callback(connection.creation.destroy_test_db, original, verbosity=0)
            cleanup.callback(use, scratch[-1])
        yield scratch


def main() -> int:
    with scratch_databases("leaderboard") as scratch:
        return 0 if compare(*scratch) else 1


if __name__ == "__main__":
    sys.exit(main())
