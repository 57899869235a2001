"""What a player's latest reviews say about them. Nothing is stored for this but the reviews."""

from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import F

from accounts.models import User
from games.computers.habits import Habit, ranked
from games.computers.reasons import Kind
from games.models import Game, Seat
from games.services.loading import load_many
from study.services import reviews

# Habits come from so many of a player's latest games, and these are reviewed if they have not been.
GAMES = 20
# So few at a time that a review which someone has opened hardly waits for them.
QUEUED_AT_ONCE = 2


class PlayedGame:
    """`mistakes` are the player's own, as the review stores them. They are None until there is a review."""

    def __init__(self, game: Game, seat: int, mistakes: Any, seats: Any) -> None:
        self.id, self.began = game.id, game.created_at
        self.mistakes = None if mistakes is None else [each for each in mistakes if each["seat"] == seat]
        self.accuracy = seats[seat]["accuracy"] if seats else None
        self.choices = seats[seat]["choices"] if seats else 0
        self.seats = len(seats or ())


def latest_games(user: User, count: int = GAMES) -> list[PlayedGame]:
    """Newest first. On one device nothing says who played a seat, and a game from a position is practice."""
    seats = Seat.objects.filter(user=user, game__dice__isnull=False, game__rolls__gt=0, game__start="")
    newest = seats.exclude(game__ending="").order_by("-id")[:count]
    found = newest.select_related("game").annotate(
        mistakes=F("game__review__data__mistakes"), seats=F("game__review__data__seats")
    )
    return [PlayedGame(seat.game, seat.index, seat.mistakes, seat.seats) for seat in found]


def of(games: Iterable[PlayedGame]) -> list[Habit]:
    return ranked((game.id, mistake) for game in games for mistake in game.mistakes or ())


def weakest_kind(user: User) -> Kind | None:
    """The costliest kind of mistake in those of the user's latest games that have a review."""
    habits = of(latest_games(user))
    return habits[0].kind if habits else None


def ask_for_reviews(games: Iterable[PlayedGame], check_limit: Callable[[], None]) -> None:
    missing = [game.id for game in games if game.mistakes is None]
    for loaded in load_many(missing[:QUEUED_AT_ONCE]) if missing else ():
        reviews.ask(loaded, check_limit)
