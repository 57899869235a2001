"""How a room's league is scored, from its members' attempts."""

import datetime as dt
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q

from daily.models import Attempt
from daily.services import scores
from daily.services.leagues.months import Month
from rooms.models import Membership, RankedBy, Room

BEST_DAYS = 20
# By accuracy, such a game comes after those that have a skill score, and before those that were given up.
TOO_FEW_CHOICES = scores.NO_SKILL + 1


@dataclass
class Row:
    """One member in the table of a day or a month. `ranked` fills in `by_day`, `points` and `rank`."""

    # None for a player who has since been deleted.
    user_id: int | None
    username: str
    is_guest: bool
    # What ranks each day that they played, the lowest first. None while a game waits for its accuracy.
    scores: dict[dt.date, int | None]
    by_day: dict[dt.date, int] = field(default_factory=dict)
    points: int = 0
    rank: int = 0
    # What the room calls a guest, or someone who was deleted.
    called: str = ""

    @property
    def name(self) -> str:
        return self.called or self.username

    @property
    def days(self) -> int:
        """The days that earned points, of which only the best count."""
        return len(self.by_day)


def ranking_in(room: Room, month: Month) -> str:
    return str(room.ranked_before.get(str(month), room.ranked_by))


def played(
    rooms: Sequence[Room], first: dt.date, last: dt.date, members: Q, attempts: Q
) -> dict[int, list[Row]]:
    """By room, these members' scores in these attempts, from day `first` to day `last` of one month.

    A month's members are those who were in the room when it ended, or are now.
    """
    month = Month.of(first)
    stayed = Q(left_at=None) | Q(left_at__gte=month.ends_at)
    stays = Membership.objects.filter(stayed, room__in=rooms, joined_at__lt=month.ends_at)
    counted = Attempt.objects.filter(attempts, user__in=stays.values("user"), day__gte=first, day__lte=last)
    games: dict[int, list[Any]] = defaultdict(list)
    for user, *game in counted.values_list("user", "day", "score", "skill", "grade_due"):
        games[user].append(game)
    rankings = {room.id: ranking_in(room, month) for room in rooms}
    rows: dict[int, list[Row]] = {room.id: [] for room in rooms}
    named = stays.filter(members).values_list("room", "user", "user__username", "user__is_guest", "joined_at")
    for room, user, name, is_guest, joined in named:
        own = {date: _score(rankings[room], *game) for date, *game in games[user] if date >= joined.date()}
        rows[room].append(Row(user, name, is_guest, own))
    return rows


def places(rows: Sequence[Row]) -> Iterator[tuple[Row, dt.date, int, int]]:
    """For each day that a member has a score for: the member, the day, their place, and how many played."""
    days = defaultdict(list)
    for row in rows:
        for date, score in row.scores.items():
            if score is not None:
                days[date].append((row, score))
    for date, games in sorted(days.items()):
        ordered = sorted(score for _row, score in games)
        for row, score in games:
            yield row, date, _rank(score, ordered), len(games)


def ranked(rows: Sequence[Row]) -> list[Row]:
    """The most points first. A day's first place earns one for each who played, and each below one fewer."""
    for row, date, place, players in places(rows):
        row.by_day[date] = players + 1 - place
    for row in rows:
        row.points = sum(sorted(row.by_day.values(), reverse=True)[:BEST_DAYS])
    ordered = sorted(-row.points for row in rows)
    for row in rows:
        row.rank = _rank(-row.points, ordered)
    return sorted(rows, key=lambda row: (row.rank, row.name.lower()))


def _rank(score: int, ordered: list[int]) -> int:
    """Equal scores share a rank, and the next rank skips past them all."""
    return bisect_left(ordered, score) + 1


def _score(ranked_by: str, result: int | None, skill: int | None, due: dt.datetime | None) -> int | None:
    # A game with no result has expired, though the sweeper has yet to end it.
    if result in (None, scores.GAVE_UP):
        return scores.GAVE_UP
    if ranked_by == RankedBy.RESULTS:
        return result
    if skill is not None:
        return skill
    return None if due else TOO_FEW_CHOICES
