"""The one way to change what the boards show, keeping attempts, weeks and tallies in step.

Locks are taken in one order, so that racing changes queue up and never deadlock: players, games,
rooms, attempts, and last the tallies, sorted.
"""

import datetime as dt
from collections import Counter, defaultdict
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from accounts.models import User
from daily.models import ONE_DAY, Attempt, LeaderboardKind, Tally, Week
from daily.services import scores

# How many players to add to each (date, board, score).
Changes = Counter[tuple[dt.date, str, int]]


@transaction.atomic
def update(attempts: QuerySet[Attempt], **values: Any) -> list[Attempt]:
    """Like `QuerySet.update`, and the boards follow. It gives the attempts as they now are."""
    # An attempt that changes hands meanwhile has become unranked, and so touches no board.
    User.objects.lock(*set(attempts.values_list("user_id", flat=True)))
    return update_under_lock(attempts, **values)


def update_under_lock(attempts: QuerySet[Attempt], **values: Any) -> list[Attempt]:
    """`update` for a game that is ending, which holds its own lock and so may not take its player's.

    It locks the attempts, and only then reads their players.
    """
    locked = list(attempts.select_for_update(no_key=True).order_by("id"))
    before = _entries(locked)
    welcome = User.objects.filter(is_guest=False, is_barred=False, is_bot=False, is_active=True)
    players = set(welcome.filter(id__in={each.user_id for each in locked}).values_list("id", flat=True))
    for attempt in locked:
        vars(attempt).update(values)
        stands = attempt.score is not None and attempt.ranked and not attempt.strike_reason
        attempt.listed = stands and attempt.user_id in players
    for listed in (True, False):
        ids = [attempt.id for attempt in locked if attempt.listed == listed]
        Attempt.objects.filter(id__in=ids).update(listed=listed, **values)
    after = _entries(locked)
    changes: Changes = Counter()
    changed_skills = defaultdict(list)
    for entry in before ^ after:
        user_id, date, board, score = entry
        changes[date, board, score] += 1 if entry in after else -1
        if board == LeaderboardKind.SKILL:
            changed_skills[user_id].append(date)
    for user_id, dates in changed_skills.items():
        _rework_weeks(user_id, min(dates), max(dates) + scores.REST_OF_WEEK, changes)
    _add_to_tallies(changes)
    return locked


def withdraw(instance: Attempt, **_signal: Any) -> None:
    """Take an attempt off the boards just before it is deleted, by whatever route."""
    if instance.listed:
        update(Attempt.objects.filter(id=instance.id), ranked=False)


def _entries(attempts: list[Attempt]) -> set[tuple[int, dt.date, str, int]]:
    """The player, date, board and score of each row that they have on their days' boards."""
    return {
        (each.user_id, each.day_id, board, score)
        for each in attempts
        for board, score in [(LeaderboardKind.RESULTS, each.score), (LeaderboardKind.SKILL, each.skill)]
        if each.listed and score is not None
    }


def _rework_weeks(user_id: int, first: dt.date, last: dt.date, changes: Changes) -> None:
    """Replace the player's weeks that end from `first` to `last`."""
    graded = Attempt.objects.filter(user=user_id, day__gte=first - scores.REST_OF_WEEK, day__lte=last)
    skills = defaultdict(list)
    for date, skill, listed in graded.values_list("day_id", "skill", "listed"):
        if listed and skill is not None:
            for later in range(scores.WEEK_DAYS):
                skills[date + later * ONE_DAY].append(skill)
    old = Week.objects.filter(user=user_id, date__range=(first, last))
    changes.subtract((week.date, LeaderboardKind.WEEK, week.score) for week in old)
    old.delete()
    new = Week.objects.bulk_create(
        Week(user_id=user_id, date=date, score=scores.week(played), days=len(played))
        for date, played in skills.items()
        if first <= date <= last
    )
    changes.update((week.date, LeaderboardKind.WEEK, week.score) for week in new)


def _add_to_tallies(changes: Changes) -> None:
    # The ORM's upsert can only overwrite a value, and this has to add to one.
    table = Tally._meta.db_table
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} (date, board, score, players) VALUES (%s, %s, %s, %s)"
            f" ON CONFLICT (date, board, score) DO UPDATE SET players = {table}.players + excluded.players",
            sorted((str(date), str(board), score, by) for (date, board, score), by in changes.items() if by),
        )
