"""The one way to change what the boards show, keeping attempts, weeks and tallies in step.

Locks are taken in one order, so that racing changes queue up and never deadlock: players, games,
leagues, attempts, and last the tallies, sorted. A game that is ending already holds its game's lock, so it
takes no player's: it locks its attempt, and only then reads its player.
"""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from accounts.models import User
from daily.models import ONE_DAY, Attempt, LeaderboardKind, Tally, Week
from daily.services import scores

# How many players to add to each (date, board, score).
Changes = Counter[tuple[dt.date, str, int]]

_FIELDS = [field.attname for field in Attempt._meta.fields if not field.primary_key]
_BATCH = 200


def lock_players(*user_ids: int) -> list[int]:
    """Hold these players until the transaction ends, and say which of them still exist."""
    players = User.objects.filter(id__in=user_ids).order_by("id").select_for_update(no_key=True)
    return list(players.values_list("id", flat=True))


@contextmanager
def changing(attempts: QuerySet[Attempt]) -> Iterator[list[Attempt]]:
    """Yield the attempts, locked. Whatever is then changed on them is saved, and the boards follow.

    Hold their players first, unless the change is a game's ending.
    """
    with transaction.atomic():
        locked = list(attempts.select_for_update(no_key=True).order_by("id"))
        before = [_values(attempt) for attempt in locked]
        counted = [_entries(attempt) for attempt in locked]
        yield locked
        players = User.objects.filter(id__in={attempt.user_id for attempt in locked})
        may_be_listed = set(
            players.filter(is_guest=False, is_barred=False, is_bot=False, is_active=True).values_list("id")
        )
        changes: Changes = Counter()
        stale_weeks: dict[int, set[dt.date]] = {}
        for attempt, old, old_entries in zip(locked, before, counted, strict=True):
            stands = attempt.score is not None and attempt.ranked and not attempt.strike_reason
            attempt.listed = stands and (attempt.user_id,) in may_be_listed
            if changed := {name: value for name, value in _values(attempt).items() if value != old[name]}:
                Attempt.objects.filter(id=attempt.id).update(**changed)
            entries = _entries(attempt)
            changes.update((attempt.day_id, *entry) for entry in entries.items())
            changes.subtract((attempt.day_id, *entry) for entry in old_entries.items())
            if entries.get(LeaderboardKind.SKILL) != old_entries.get(LeaderboardKind.SKILL):
                stale_weeks.setdefault(old["user_id"], set()).update(_dates(attempt.day_id, ONE_DAY))
        for user_id, dates in stale_weeks.items():
            _rework_weeks(user_id, dates, changes)
        _add_to_tallies(changes)


@contextmanager
def changing_one(attempt_id: int) -> Iterator[Attempt | None]:
    """`changing` for a single attempt, with its player held. Yields None if it is gone."""
    attempt = Attempt.objects.filter(id=attempt_id)
    with transaction.atomic():
        # An attempt that changes hands meanwhile has become unranked, and so touches no board.
        lock_players(*attempt.values_list("user_id", flat=True))
        with changing(attempt) as found:
            yield found[0] if found else None


def remove_player(user_id: int) -> None:
    """Take all of a player's results off the boards, in a few statements. Hold the player first."""
    attempts, weeks = Attempt.objects.filter(user=user_id), Week.objects.filter(user=user_id)
    changes: Changes = Counter()
    for attempt in attempts.select_for_update(no_key=True).order_by("id"):
        changes.subtract((attempt.day_id, *entry) for entry in _entries(attempt).items())
    changes.subtract(
        (date, LeaderboardKind.WEEK, score) for date, score in weeks.values_list("date", "score")
    )
    attempts.update(listed=False, ranked=False)
    weeks.delete()
    _add_to_tallies(changes)


def withdraw(instance: Attempt, **_signal: Any) -> None:
    """Take an attempt off the boards just before it is deleted, by whatever route."""
    if instance.listed:
        with changing_one(instance.id) as attempt:
            if attempt:
                attempt.ranked = False


def _values(attempt: Attempt) -> dict[str, Any]:
    return {name: getattr(attempt, name) for name in _FIELDS}


def _entries(attempt: Attempt) -> dict[str, int]:
    """Its score on each of its day's boards that shows it."""
    both = {LeaderboardKind.RESULTS: attempt.score, LeaderboardKind.SKILL: attempt.skill}
    return {board: score for board, score in both.items() if attempt.listed and score is not None}


def _dates(first: dt.date, step: dt.timedelta) -> list[dt.date]:
    return [first + step * days for days in range(scores.WEEK_DAYS)]


def week_ending(date: dt.date) -> list[dt.date]:
    return _dates(date, -ONE_DAY)


def _rework_weeks(user_id: int, dates: Iterable[dt.date], changes: Changes) -> None:
    first, last = min(dates), max(dates)
    graded = Attempt.objects.filter(user_id=user_id, day__gte=min(week_ending(first)), day__lte=last)
    skills = {
        date: skill
        for date, skill, listed in graded.values_list("day_id", "skill", "listed")
        if listed and skill is not None
    }
    stored = Week.objects.filter(user_id=user_id, date__range=(first, last))
    changes.subtract(
        (date, LeaderboardKind.WEEK, score) for date, score in stored.values_list("date", "score")
    )
    stored.delete()
    weeks = []
    for days in range((last - first).days + 1):
        date = first + ONE_DAY * days
        if played := [skills[day] for day in week_ending(date) if day in skills]:
            weeks.append(Week(user_id=user_id, date=date, score=scores.week(played), days=len(played)))
    changes.update((week.date, LeaderboardKind.WEEK, week.score) for week in Week.objects.bulk_create(weeks))


def _add_to_tallies(changes: Changes) -> None:
    # The ORM's upsert can only overwrite a value, and this has to add to one.
    table = Tally._meta.db_table
    rows = sorted(
        (date.isoformat(), str(board), score, by) for (date, board, score), by in changes.items() if by
    )
    for start in range(0, len(rows), _BATCH):
        batch = rows[start : start + _BATCH]
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {table} (date, board, score, players)"
                f" VALUES {', '.join(['(%s, %s, %s, %s)'] * len(batch))}"
                " ON CONFLICT (date, board, score)"
                f" DO UPDATE SET players = {table}.players + excluded.players",
                [value for row in batch for value in row],
            )
