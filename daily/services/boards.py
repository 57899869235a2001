"""Reading the leaderboards. The cost follows the number of different scores, not of players."""

import datetime as dt
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import NotFound
from daily.models import PLAYED_OUT, Attempt, AttemptResult, Day, LeaderboardKind, Tally, Week
from daily.services import scores, standings
from games.services.loading import Viewer

PAGE_SIZE = 50


class Ranking:
    """One board's tallies. Equal scores share a rank, and the next rank skips past them all."""

    def __init__(self, date: dt.date, board: str) -> None:
        tallies = Tally.objects.filter(date=date, board=board, players__gt=0).order_by("score")
        self.players = dict(tallies.values_list("score", "players"))
        self._scores = list(self.players)
        self._ahead = [0, *accumulate(self.players.values())]
        self.count = self._ahead[-1]

    def rank(self, score: int) -> int:
        """Where this score stands, or would stand."""
        return self._ahead[bisect_left(self._scores, score)] + 1

    def locate(self, offset: int) -> tuple[int, int]:
        """The score of the row at this offset, and how many rows with that score come before it."""
        index = bisect_right(self._ahead, offset) - 1
        return self._scores[index], offset - self._ahead[index]


@dataclass(frozen=True, slots=True)
class Row:
    """`rank` is None for a result that is not ranked. One that is ranked but not `listed` is a guest's."""

    rank: int | None
    name: str
    accuracy: float | None
    listed: bool
    is_you: bool
    outcome: str = ""
    rolls: int | None = None
    distance: int | None = None
    # Only where the viewer may open the game.
    game: str | None = None
    # Only on the seven-day board.
    days: int | None = None
    # Why the viewer's own row is not listed.
    note: str | None = None

    @property
    def won(self) -> bool:
        return self.outcome == AttemptResult.WON


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    last: int
    count: int
    rows: list[Row]
    me: Row | None

    @property
    def shown(self) -> list[Row]:
        """The rows, and the viewer's own in its place among them, or at the end that is nearer to it."""
        if not self.me or any(row.is_you for row in self.rows):
            return self.rows
        rank = self.me.rank
        if rank is None:
            return [*self.rows, self.me]
        # A guest's rank is that of the first row that they would equal or beat.
        ahead = sum((row.rank or 0) < rank + self.me.listed for row in self.rows)
        return [*self.rows[:ahead], self.me, *self.rows[ahead:]]


def page(day: Day, board: str, viewer: Viewer, number: int = 1, size: int = PAGE_SIZE) -> Page:
    """Raises NotFound for a page past the end."""
    ranking = Ranking(day.date, board)
    last = max(1, -(-ranking.count // size))
    if not 1 <= number <= last:
        raise NotFound(_("There is no such page."))
    user = viewer if isinstance(viewer, User) else None
    if board == LeaderboardKind.WEEK:
        weeks = _slice(Week.objects.filter(date=day.date), "score", ranking, (number - 1) * size, size)
        rows = [_week_row(week, ranking, viewer) for week in weeks]
        return Page(number, last, ranking.count, rows, _own_week(day, ranking, user) if user else None)
    key = "skill" if board == LeaderboardKind.SKILL else "score"
    listed = _slice(Attempt.objects.filter(day=day, listed=True), key, ranking, (number - 1) * size, size)
    rows = [_row(day, attempt, key, ranking, viewer) for attempt in listed]
    own = user and Attempt.objects.select_related("user").filter(user=user, day=day).first()
    me = _row(day, own, key, ranking, viewer) if own and own.outcome else None
    return Page(number, last, ranking.count, rows, me)


def own_row(attempt: Attempt, ranking: Ranking) -> Row:
    """A finished attempt on the board of results, as its own player sees it."""
    return _row(attempt.day, attempt, "score", ranking, attempt.user)


def _slice(entries: QuerySet[Any], key: str, ranking: Ranking, offset: int, size: int) -> list[Any]:
    if not ranking.count:
        return []
    # A deep page starts from its own first score, and skips only the ties before it, inside the index.
    score, ties = ranking.locate(offset)
    ids = entries.filter(**{f"{key}__gte": score}).order_by(key, "id").values_list("id", flat=True)
    found = entries.model.objects.filter(id__in=list(ids[ties : ties + size])).select_related("user")
    return list(found.order_by(key, "id"))


def _row(day: Day, attempt: Attempt, key: str, ranking: Ranking, viewer: Viewer) -> Row:
    is_you, score = attempt.user_id == viewer.pk, getattr(attempt, key)
    stands = score is not None and (attempt.listed or _would_be_listed(attempt))
    is_open = is_you or day.is_closed
    # After a roll or two, the distance left says what the dice were.
    has_figures = is_open or attempt.outcome in PLAYED_OUT
    return Row(
        rank=ranking.rank(score) if stands else None,
        name=attempt.user.username,
        accuracy=attempt.accuracy,
        listed=attempt.listed and stands,
        is_you=is_you,
        outcome=attempt.outcome,
        rolls=attempt.rolls if has_figures else None,
        distance=attempt.distance if has_figures else None,
        game=attempt.game_id if is_open else None,
        note=why_unlisted(attempt, score) if is_you else None,
    )


def _would_be_listed(attempt: Attempt) -> bool:
    return (
        attempt.ranked and not attempt.strike_reason and not (attempt.user.is_barred or attempt.user.is_bot)
    )


def why_unlisted(attempt: Attempt, score: int | None) -> str | None:
    if attempt.strike_reason:
        return _("A moderator struck this result: %(reason)s") % {"reason": attempt.strike_reason}
    if attempt.user.is_barred:
        return _("You are barred from the leaderboards, so this result is not ranked.")
    if attempt.user.is_bot:
        return _("A bot’s results are not ranked.")
    if not attempt.ranked:
        return _("This game was begun as a guest before you signed in, so it is not ranked.")
    if score is None and attempt.outcome in (AttemptResult.RESIGNED, AttemptResult.EXPIRED):
        return _("Only games played to the end are ranked by skill.")
    if score is None and attempt.grade_due:
        return _("Your accuracy is still being worked out.")
    if score is None:
        return _("Your game had too few real choices to be ranked by skill.")
    return _guest_note() if attempt.user.is_guest else None


def _guest_note() -> str:
    return _("Only accounts are listed, so your rank is where you would stand.")


def _week_row(week: Week, ranking: Ranking, viewer: Viewer) -> Row:
    listed = not week.user.is_guest
    return Row(
        rank=ranking.rank(week.score),
        name=week.user.username,
        accuracy=scores.accuracy_of(week.score),
        listed=listed,
        is_you=week.user_id == viewer.pk,
        days=week.days,
        note=None if listed else _guest_note(),
    )


def _own_week(day: Day, ranking: Ranking, user: User) -> Row | None:
    week = Week.objects.select_related("user").filter(user=user, date=day.date).first()
    if user.is_guest:
        played = user.daily_attempts.filter(day__in=standings.week_ending(day.date))
        if skills := [each.skill for each in played if each.skill is not None and _would_be_listed(each)]:
            week = Week(user=user, score=scores.week(skills), days=len(skills))
    return _week_row(week, ranking, user) if week else None
