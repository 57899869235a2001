"""A fellow member's game, beside the viewer's own of the same day."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.safestring import SafeString

from accounts.models import User
from daily.models import Attempt
from daily.services.attempts import PLAYER
from daily.services.leagues import comparing
from games.engine.state import from_text
from games.models import Step
from games.presentation import words
from games.presentation.replay import Replay
from games.presentation.scene import board_for, outcome_of
from games.presentation.view import GameView
from games.services.loading import load
from games.viewing import view_of


@dataclass(frozen=True, slots=True)
class Choice:
    """One player's move, with the parts that `games/_diagram.html` draws."""

    text: str
    ground: SafeString
    trails: SafeString
    pieces: SafeString


@dataclass(frozen=True, slots=True)
class Difference:
    # The steps before it, and which of the player's own rolls it was, from 1.
    step: int
    roll: int
    die: int
    own: Choice
    theirs: Choice


def context(viewer: User, own: Attempt | None, theirs: Attempt) -> dict[str, Any]:
    """Call this only with what `comparing.attempts_of` gave, since it reads a game that may be private."""
    loaded = load(theirs.game_id)
    view, steps = view_of(loaded, viewer), list(loaded.steps())
    count = comparing.steps_shown(own, theirs)
    if is_cut := count < len(steps):
        view, steps = _before(view, steps[count]), steps[:count]
    shown = {"view": view, "replay": Replay(view, steps), "own": own, "theirs": theirs, "is_cut": is_cut}
    if own is None:
        return shown
    own_steps = list(load(own.game_id).steps())
    if not (found := comparing.first_difference(own_steps, steps)):
        return shown | {"is_same_game": not is_cut and len(own_steps) == len(steps)}
    number = found.own.number
    roll = sum(step.seat == PLAYER for step in steps[: number + 1])
    choices = _choice(view, found.own), _choice(view, found.theirs)
    return shown | {"difference": Difference(number, roll, found.own.die, *choices)}


def _before(view: GameView, step: Step) -> GameView:
    """The game as it stood before this step's die was rolled."""
    state = from_text(view.state.rules, step.before)
    seats = tuple(
        replace(seat, tokens=state.tokens[seat.index], result="", place=None, rank=None)
        for seat in view.seats
    )
    return replace(view, state=state, seats=seats, rolls=step.number, winner=None, ending=None)


def _choice(view: GameView, step: Step) -> Choice:
    assert step.token is not None
    board, outcome = board_for(view), outcome_of(view, step)
    return Choice(
        words.choice(view.names, outcome, step.token)[1],
        board.ground(),
        board.trails(outcome.before, step.die, [step.token], "chosen"),
        board.pieces(outcome.before, [step.token]),
    )
