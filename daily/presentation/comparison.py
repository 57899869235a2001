"""A fellow member's game, beside the viewer's own of the same day."""

from dataclasses import replace
from typing import Any

from accounts.models import User
from daily.models import Attempt
from daily.services.attempts import PLAYER
from games.engine.rules import CLASSIC
from games.engine.state import from_text
from games.engine.turns import with_die
from games.models import Step
from games.presentation import words
from games.presentation.replay import Replay
from games.presentation.scene import board_for, outcome_of
from games.presentation.view import GameView
from games.services.loading import load
from games.viewing import view_of


def context(viewer: User, own: Attempt | None, theirs: Attempt, name: str) -> dict[str, Any]:
    """Call this only with what `comparing.attempts_of` gave, since it reads a game that may be private."""
    loaded = load(theirs.game_id)
    view, steps = view_of(loaded, viewer), list(loaded.steps())
    view = replace(view, seats=(replace(view.seats[PLAYER], name=name), *view.seats[1:]))
    own_steps = list(load(own.game_id).steps()) if own else []
    # Until the day closes, the viewer sees only the rolls that they have had too.
    if is_cut := not theirs.day.is_closed and len(own_steps) < len(steps):
        view, steps = _before(view, steps[len(own_steps)]), steps[: len(own_steps)]
    shown = {"view": view, "replay": Replay(view, steps), "mine": own, "theirs": theirs, "is_cut": is_cut}
    # Until they differ, both games have the same dice and replies, though tokens may have other numbers.
    pairs = [pair for pair in zip(own_steps, steps, strict=False) if pair[0].seat == PLAYER]
    for roll, (mine, other) in enumerate(pairs, 1):
        if _moved_from(mine) != _moved_from(other):
            choices = {"own": _choice(view, mine), "theirs": _choice(view, other)}
            return shown | {"difference": {"step": mine.number, "roll": roll, "die": mine.die, **choices}}
    return shown | {"is_same_game": not is_cut and len(own_steps) == len(steps)}


def _moved_from(step: Step) -> int | None:
    return None if step.token is None else from_text(CLASSIC, step.before).tokens[step.seat][step.token]


def _before(view: GameView, step: Step) -> GameView:
    """The game as it stood before this step's die was rolled."""
    state = from_text(view.state.rules, step.before)
    seats = tuple(
        replace(seat, tokens=tokens, home=tokens.count(view.home), result="", place=None, rank=None)
        for seat, tokens in zip(view.seats, state.tokens, strict=True)
    )
    return replace(view, state=state, rolled=state, seats=seats, rolls=step.number, winner=None, ending=None)


def _choice(view: GameView, step: Step) -> dict[str, str]:
    """A move in words, with the parts that `games/_diagram.html` draws."""
    assert step.token is not None
    board, outcome = board_for(view), outcome_of(view, step)
    return {
        "text": words.choice(view.names, outcome, step.token)[1],
        "dice": board.dice(outcome.seat, with_die(outcome.before, step.die).roll),
        "ground": board.ground(),
        "trails": board.trails(outcome.before, step.die, [step.token], "chosen"),
        "pieces": board.pieces(outcome.before, [step.token]),
    }
