"""Someone in a ranked daily, or in a game against people online, may not ask the master about a position."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from core.refusals import Conflict
from games.models import Game
from games.services import gate, in_play
from games.services.loading import LoadedGame, Viewer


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
    for loaded in in_play.games_of(viewer):
        if (loaded.is_online or loaded.game.origin.is_ranked) and not gate.has_expired(loaded.game):
            return loaded.game
    return None
