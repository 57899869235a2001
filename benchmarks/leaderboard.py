"""What the daily's pages cost with 1,000 results, and with 100,000 in a day and a million in all.

    python -m benchmarks.leaderboard

It works in a scratch database: on SQLite, or beside the one that DATABASE_URL names. It exits with 1 if a
first page, with the rank of a player near the bottom, costs over 3 times as much or takes more queries.
"""

import os
import statistics
import sys
import tempfile
import time
from typing import Any

import django
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

SMALL, LARGE, DAYS = 1_000, 100_000, 10
REQUESTS = 60
MOST = 3.0

Costs = dict[str, tuple[float, int]]


def copy(row: Any, first: int, last: int, **columns: str) -> None:
    """Insert a copy of an unsaved row for each `n` in a range, with some columns given as SQL."""
    names, values, parameters = [], [], []
    for field in row._meta.concrete_fields:
        if field.column in columns:
            values.append(columns[field.column])
        elif field.primary_key or field.generated or getattr(row, field.attname) is None:
            continue
        else:
            values.append("%s")
            parameters.append(field.get_db_prep_save(getattr(row, field.attname), connection))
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

    from daily.models import ONE_DAY, Attempt, Board, Tally, Week
    from daily.services import days, scores
    from games.models import Game

    day = days.publish(days.today() - ONE_DAY * days_ago)
    game_id = f"'g' || (10000000000 + {days_ago * LARGE} + n)"
    position = "56,56,56,56/0,0,0,0 0 0"
    copy(Game(mode="daily", rules="classic", position=position, ending="home"), first, last, id=game_id)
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
        (Board.RESULTS, day.attempts.all(), "score"),
        (Board.SKILL, day.attempts.exclude(skill=None), "skill"),
        (Board.WEEK, Week.objects.filter(date=day.date), "score"),
    ]
    Tally.objects.bulk_create(
        Tally(date=day.date, board=board, score=score, players=players)
        for board, rows, key in entries
        for score, players in rows.values_list(key).annotate(Count("id"))
    )


def measure(players: int) -> Costs:
    """The median milliseconds, and the queries, of whole requests by a player near the bottom."""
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
    addresses = {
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
    queries, times = {}, {name: list[float]() for name in addresses}
    for name, address in addresses.items():
        client.get(address)
        with CaptureQueriesContext(connection) as captured:
            assert client.get(address).status_code == 200, address
        queries[name] = len(captured)
    for _round in range(REQUESTS):
        for name, address in addresses.items():
            started = time.perf_counter()
            client.get(address)
            times[name].append(1000 * (time.perf_counter() - started))
    return {name: (statistics.median(times[name]), queries[name]) for name in addresses}


def compare() -> bool:
    add_players(1, SMALL)
    add_results(0, 1, SMALL)
    small = measure(SMALL)
    add_players(SMALL + 1, LARGE)
    for days_ago in range(DAYS - 1, 0, -1):
        add_results(days_ago, 1, LARGE)
    add_results(0, SMALL + 1, LARGE)
    large = measure(LARGE)
    print(f"{connection.vendor:<26}{'1,000':>10}{'a million':>12}{'ratio':>8}{'queries':>10}")
    holds = True
    for name, (before, few) in small.items():
        after, many = large[name]
        print(f"{name:<26}{before:>7.1f} ms{after:>9.1f} ms{after / before:>8.2f}{f'{few}, {many}':>10}")
        holds &= not name.startswith("first page") or (after <= MOST * before and few == many)
    return holds


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="ludo_site.settings", LUDO_DATA_DIR=folder, LUDO_SITE_URL="")
        django.setup()
        from django.core.management import call_command

        call_command("collectstatic", interactive=False, verbosity=0)
        name = connection.settings_dict["NAME"]
        connection.settings_dict["TEST"]["NAME"] = f"{name}_leaderboard_benchmark"
        connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
        try:
            return 0 if compare() else 1
        finally:
            connection.creation.destroy_test_db(name, verbosity=0)


if __name__ == "__main__":
    sys.exit(main())
