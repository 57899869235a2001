"""Reading the leaderboards. The cost follows the number of different scores, not of players."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import NotFound
from daily.models import PLAYED_OUT, Attempt, AttemptResult, Day, LeaderboardKind, Tally, Week
from daily.services import scores
from games.services.loading import Viewer

PAGE_SIZE = 50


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


class Board:
    """One of a day's boards, for one viewer. Equal scores share a rank, and the next rank skips past them."""

    def __init__(self, day: Day, kind: str, viewer: Viewer) -> None:
        self.day, self.kind, self.viewer = day, kind, viewer
        self._key = "skill" if kind == LeaderboardKind.SKILL else "score"
        tallies = Tally.objects.filter(date=day.date, board=kind, players__gt=0).order_by("score")
        self.players = dict(tallies.values_list("score", "players"))
        self._scores = list(self.players)
        self._ahead = [0, *accumulate(self.players.values())]

    def page(self, number: int = 1, size: int = PAGE_SIZE) -> Page:
        """Raises NotFound for a page past the end."""
        count = self._ahead[-1]
        last = max(1, -(-count // size))
        if not 1 <= number <= last:
            raise NotFound(_("There is no such page."))
        rows = [self.row(entry) for entry in self._entries((number - 1) * size, size)] if count else []
        own = self._entry_of(self.viewer) if isinstance(self.viewer, User) else None
        return Page(number, last, count, rows, self.row(own) if own else None)

    def row(self, entry: Attempt | Week) -> Row:
        user, score = entry.user, getattr(entry, self._key)
        is_you = user.pk == self.viewer.pk
        # Where its score stands, or would stand.
        rank = None if score is None else self._ahead[bisect_left(self._scores, score)] + 1
        if isinstance(entry, Week):
            accuracy, note = scores.accuracy_of(score), _guest_note(user)
            return Row(
                rank, user.public_name, accuracy, not user.is_guest, is_you, days=entry.days, note=note
            )
        is_open = is_you or self.day.is_closed
        # After a roll or two, the distance left says what the dice were.
        has_figures = is_open or entry.outcome in PLAYED_OUT
        return Row(
            rank=rank if entry.listed or _would_be_listed(entry) else None,
            name=user.public_name,
            accuracy=entry.accuracy,
            listed=entry.listed and score is not None,
            is_you=is_you,
            outcome=entry.outcome,
            rolls=entry.rolls if has_figures else None,
            distance=entry.distance if has_figures else None,
            game=entry.game_id if is_open else None,
            note=why_unlisted(entry, score) if is_you else None,
        )

    def _entries(self, offset: int, size: int) -> list[Attempt | Week]:
        weeks, attempts = Week.objects.filter(date=self.day.date), self.day.attempts.filter(listed=True)
        listed: QuerySet[Any] = weeks if self.kind == LeaderboardKind.WEEK else attempts
        # A deep page starts from its own first score, and skips only the ties before it, inside the index.
        index = bisect_right(self._ahead, offset) - 1
        ties = offset - self._ahead[index]
        rest = listed.filter(**{f"{self._key}__gte": self._scores[index]}).order_by(self._key, "id")
        ids = list(rest.values_list("id", flat=True)[ties : ties + size])
        return list(listed.model.objects.filter(id__in=ids).select_related("user").order_by(self._key, "id"))

    def _entry_of(self, user: User) -> Attempt | Week | None:
        date = self.day.date
        if self.kind != LeaderboardKind.WEEK:
            own = Attempt.objects.filter(user=user, day=date)
            return own.exclude(outcome="").select_related("user").first()
        if not user.is_guest:
            return Week.objects.select_related("user").filter(user=user, date=date).first()
        played = user.daily_attempts.filter(day__gte=date - scores.REST_OF_WEEK, day__lte=date)
        skills = [each.skill for each in played if each.skill is not None and _would_be_listed(each)]
        return Week(user=user, score=scores.week(skills), days=len(skills)) if skills else None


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
    return _guest_note(attempt.user)


def _guest_note(user: User) -> str | None:
    return _("Only accounts are listed, so your rank is where you would stand.") if user.is_guest else None
