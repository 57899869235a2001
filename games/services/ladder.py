"""A player's way up the computers: which they have beaten, and which to play next."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from accounts.models import User
from games.computers.levels import LEVELS, RATINGS
from games.models import Beaten, Result, Seat
from games.services.loading import LoadedGame

FOR_NEWCOMERS = "butterfly"

# A player's rating on the computers' scale, or None if they have none.
Rater = Callable[[User], float | None]

_raters: list[Rater] = []


@dataclass(frozen=True, slots=True)
class Progress:
    beaten: Collection[str]
    suggested: str


def rate_players_with(rater: Rater) -> None:
    """For the app above this one that rates players."""
    _raters.append(rater)


def progress_of(user: User | None) -> Progress:
    if user is None:
        return Progress((), FOR_NEWCOMERS)
    beaten = beaten_by(user)
    ratings = (rating for rater in _raters if (rating := rater(user)) is not None)
    return Progress(beaten, suggestion(next(ratings, None), beaten))


def suggestion(rating: float | None, beaten: Collection[str]) -> str:
    """The computer nearest the rating, or with none, the one above the strongest that was beaten."""
    if rating is not None:
        return min(LEVELS, key=lambda level: abs(RATINGS[level] - rating))
    above = max([LEVELS.index(FOR_NEWCOMERS), *(LEVELS.index(level) + 1 for level in beaten)])
    return LEVELS[min(above, len(LEVELS) - 1)]


def beaten_by(user: User) -> list[str]:
    """The weakest first."""
    found = set(Beaten.objects.filter(user=user).values_list("level", flat=True))
    return [level for level in LEVELS if level in found]


def add_beaten(user_id: int, levels: Iterable[str]) -> None:
    Beaten.objects.bulk_create(
        [Beaten(user_id=user_id, level=level) for level in levels], ignore_conflicts=True
    )


def count_win(loaded: LoadedGame) -> None:
    """A win counts if its player chose the computer, and had no Undo, Hint, own position or own dice."""
    game = loaded.game
    if game.origin.level_is_chosen and not (game.assisted or game.start or game.on_one_device):
        won = [seat.pk for seat in loaded.seats if seat.user_id and seat.result == Result.WON]
        # Since the game was read, its player may have been merged into an account, or deleted.
        for user_id in Seat.objects.filter(pk__in=won).values_list("user", flat=True):
            if user_id:
                add_beaten(user_id, [loaded.level])
