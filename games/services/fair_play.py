"""Someone in a ranked daily, or in a game against people online, may not ask the master about a position."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Conflict
from games.models import Game, Seat, TakeBack
from games.services import gate
from games.services.loading import LoadedGame, Viewer, load_many


class InAGame(Conflict):
    def __init__(self, game: Game) -> None:
        if game.origin.is_ranked:
            detail = _("The master cannot help you until you have finished your daily.")
        else:
            detail = _("The master cannot help you until your game with other people is over.")
        super().__init__(detail, "in_a_game")
        self.game = game


def check(viewer: Viewer) -> None:
    """Call this before the master rates, or plays from, a position of the viewer's choice. Raises InAGame."""
    if game := _game_without_help(viewer):
        raise InAGame(game)


def check_game(viewer: Viewer, loaded: LoadedGame) -> None:
    """Call this before a hint or a review. Raises InAGame if `loaded` could copy the viewer's game."""
    game = _game_without_help(viewer) if _can_be_steered(loaded.game) else None
    if game and _could_copy(loaded.game, game):
        raise InAGame(game)


def without_copies(viewer: Viewer, games: Iterable[Game]) -> list[Game]:
    """Those that `check_game` lets through."""
    game = _game_without_help(viewer)
    return [each for each in games if not (game and _could_copy(each, game))]


def _can_be_steered(game: Game) -> bool:
    """Whether its player chose its dice, as a browser does on one device, or its position."""
    return game.on_one_device or bool(game.start)


def _could_copy(copy: Game, game: Game) -> bool:
    return _can_be_steered(copy) and (copy.finished_at is None or copy.finished_at >= game.created_at)


def _game_without_help(viewer: Viewer) -> Game | None:
    """The oldest such game in which the viewer still has moves to make."""
    if not isinstance(viewer, User):
        return None
    seats = Seat.objects.filter(user=viewer, game__ending="", game__dice__isnull=False)
    # Most abandoned games are those with Undo, which are all against computers.
    ids = seats.exclude(game__take_back=TakeBack.UNDO).order_by("id").values_list("game_id", flat=True)
    for loaded in load_many(list(ids)):
        counts = (loaded.is_online or loaded.game.origin.is_ranked) and not gate.has_expired(loaded.game)
        if counts and any(seat.user_id == viewer.pk for seat in loaded.people_playing):
            return loaded.game
    return None
