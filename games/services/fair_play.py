"""Someone in a ranked daily, or in a game against people online, may not ask the master about a position.

A slow game shuts only the position that it is in, and with two dice the others of that roll.
"""

from collections.abc import Callable, Iterable

from django.utils.translation import gettext as _

from core.refusals import Conflict
from games.computers.levels import NETWORK_LEVELS
from games.engine.state import State, from_text
from games.engine.turns import next_steps, play
from games.models import Game, Step
from games.services import gate, in_play
from games.services.loading import LoadedGame, Viewer

Layout = tuple[tuple[int, ...], ...]


class InAGame(Conflict):
    def __init__(self, game: Game) -> None:
        if game.is_slow:
            detail = _("The master cannot help you with the position that your slow game is in.")
        elif game.origin.is_ranked:
            detail = _("The master cannot help you until you have finished your daily.")
        else:
            detail = _("The master cannot help you until your game with other people is over.")
        super().__init__(detail, "in_a_game")
        self.game = game


def check(viewer: Viewer, state: State) -> None:
    """Call this before the master rates, or plays from, a position of the viewer's choice. Raises InAGame."""
    if game := _game_without_help(viewer) or _slow_games(viewer).get(_layout(state)):
        raise InAGame(game)


def check_hint(viewer: Viewer, loaded: LoadedGame) -> None:
    """Raises InAGame if `loaded` could copy the viewer's game."""
    if _can_be_steered(loaded.game):
        check(viewer, loaded.state)


def check_review(viewer: Viewer, loaded: LoadedGame) -> None:
    """Raises InAGame if `loaded` could copy the viewer's game."""
    if not _can_be_steered(loaded.game):
        return
    if game := _copied_by(loaded.game, _game_without_help(viewer), _slow_games(viewer)):
        raise InAGame(game)


def without_copies(viewer: Viewer, games: Iterable[Game]) -> list[Game]:
    """Those that `check_review` lets through."""
    game, slow_games = _game_without_help(viewer), _slow_games(viewer)
    return [each for each in games if not _copied_by(each, game, slow_games)]


def shut_to_the_master(loaded: LoadedGame) -> Callable[[State], bool] | None:
    """Says of a position whether the master's move in this game would show its player what to do."""
    if not (_can_be_steered(loaded.game) and loaded.level in NETWORK_LEVELS):
        return None
    players = {seat.user for seat in loaded.seats if seat.user}
    shut = {layout for player in players for layout in _slow_games(player)}
    return lambda state: _layout(state) in shut


def _layout(state: State) -> Layout:
    """What stays the same however a position is written.

    That leaves out the rules, the turn, the dice, the order of seats and of tokens, and whatever is home.
    """
    playing = (tokens for seat, tokens in enumerate(state.tokens) if not state.has_finished(seat))
    home = state.board.home
    return tuple(sorted(tuple(sorted(each for each in tokens if each != home)) for tokens in playing))


def _slow_games(viewer: Viewer) -> dict[Layout, Game]:
    online = [each for each in in_play.slow_games_of(viewer) if each.is_online]
    return {_layout(state): each.game for each in online for state in _of_this_roll(each)}


def _of_this_roll(loaded: LoadedGame) -> list[State]:
    """Advice from before a roll's first die, or from after it, is about the same choice."""
    state = loaded.state
    if len(state.dice_left) > 1:
        return [state, *(play(state, *step).after for step in next_steps(state))]
    if state.rules.dice > 1 and state.roll and (first := loaded.steps().last()):
        return [state, from_text(state.rules, first.before)]
    return [state]


def _copied_by(copy: Game, game: Game | None, slow_games: dict[Layout, Game]) -> Game | None:
    """`game` if `copy` could be a copy of it, or else a slow game whose position `copy` passed through."""
    if game and _could_copy(copy, game):
        return game
    if slow_games := {layout: each for layout, each in slow_games.items() if _could_copy(copy, each)}:
        rules = copy.state.rules
        for before in Step.objects.filter(game=copy, taken_back_in=None).values_list("before", flat=True):
            if found := slow_games.get(_layout(from_text(rules, before))):
                return found
    return None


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
