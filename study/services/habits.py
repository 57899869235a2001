"""What a player's latest reviews say about them. Nothing is stored for this but the reviews."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from accounts.models import User
from games.computers.reasons import Kind
from games.models import Seat

# How many of a player's latest games are looked at.
GAMES = 20


@dataclass(frozen=True, slots=True)
class Mistake:
    game_id: str
    step: int
    kind: Kind
    loss: float


@dataclass(frozen=True, slots=True)
class Habit:
    """`mistakes` are all of one kind, with the costliest first."""

    kind: Kind
    mistakes: list[Mistake]

    @property
    def loss(self) -> float:
        return sum(mistake.loss for mistake in self.mistakes)


def ranked(mistakes: Iterable[Mistake]) -> list[Habit]:
    """The costliest kind first. A mistake with no visible reason is no habit."""
    by_kind: dict[Kind, list[Mistake]] = {}
    for mistake in sorted(mistakes, key=lambda mistake: -mistake.loss):
        if mistake.kind != "position":
            by_kind.setdefault(mistake.kind, []).append(mistake)
    return sorted((Habit(*each) for each in by_kind.items()), key=lambda habit: -habit.loss)


def weakest_kind(user: User) -> Kind | None:
    """The costliest kind of mistake in those of the user's latest games that have a review."""
    rows = _seats(user).values_list("game_id", "index", "game__review__data__mistakes")[:GAMES]
    habits = ranked(
        Mistake(game_id, each["step"], each["kind"], each["loss"])
        for game_id, seat, mistakes in rows
        for each in mistakes or ()
        if each["seat"] == seat
    )
    return habits[0].kind if habits else None


def _seats(user: User) -> QuerySet[Seat]:
    """Newest first. On one device, nothing says who played a seat, and a game from a position is practice."""
    finished = Seat.objects.filter(user=user, game__dice__isnull=False, game__rolls__gt=0, game__start="")
    return finished.exclude(game__ending="").order_by("-id")
