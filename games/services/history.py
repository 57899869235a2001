"""A player's games."""

from django.db.models import QuerySet

from accounts.models import User
from games.models import Mode, Seat
from games.services.loading import LoadedGame, load_many


def seats(user: User) -> QuerySet[Seat]:
    """One seat for each of the user's games, newest first."""
    return Seat.objects.filter(user=user).exclude(game__mode=Mode.LOCAL, index__gt=0).order_by("-id")


def unfinished(user: User, most: int) -> list[LoadedGame]:
    return load_many(list(seats(user).filter(game__ending="").values_list("game_id", flat=True)[:most]))


def untouched(user: User, mode: str, level: str) -> str | None:
    """The id of the user's newest game, if it is of this kind and nobody has rolled in it."""
    seat = Seat.objects.filter(user=user).select_related("game").order_by("-id").first()
    if seat and seat.index == 0 and (seat.game.mode, seat.game.level, seat.game.version) == (mode, level, 0):
        return seat.game_id
    return None


def last_level(user: User) -> str | None:
    """The level that the user last chose to play against."""
    chosen = Seat.objects.filter(user=user).exclude(game__level="").exclude(game__mode=Mode.DAILY)
    return chosen.order_by("-id").values_list("game__level", flat=True).first()


def is_new_here(user: User) -> bool:
    return not Seat.objects.filter(user=user).exclude(game__ending="").exists()
