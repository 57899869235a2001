"""The computers that err as people do: each has habits, and may overlook dangers that are far away.

Habits narrow down the ways to play a roll. The standard computer's score, or the master's network with no
search, picks among what is left. A released version's moves never change.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from games.computers import standard
from games.engine.board import YARD
from games.engine.outcome import Outcome
from games.engine.plans import Plan, every_order
from games.engine.safety import can_be_captured
from games.engine.state import State
from games.engine.turns import Move

# How much a player likes a move. It keeps the plans whose moves it likes most, in total.
Habit = Callable[[Outcome], int]


def captures(step: Outcome) -> int:
    return bool(step.captured)


def enters(step: Outcome) -> int:
    return _start(step) == YARD


def runs_the_first_token(step: Outcome) -> int:
    return _start(step)


def moves_the_last_token(step: Outcome) -> int:
    return -_start(step)


def takes_a_safe_place(step: Outcome) -> int:
    assert step.end is not None
    return not can_be_captured(step.after, step.moving, step.end)


def leaves_a_safe_place(step: Outcome) -> int:
    """Only those on the track count."""
    state, start = step.before, _start(step)
    return state.board.is_on_track(start) and not can_be_captured(state, step.moving, start)


def stays_safe(step: Outcome) -> int:
    """It leaves a safe place only for another, or to capture."""
    return -(leaves_a_safe_place(step) and not step.captured and not takes_a_safe_place(step))


def _start(step: Outcome) -> int:
    assert step.token is not None
    return step.before.tokens[step.moving][step.token]


@dataclass(frozen=True, slots=True)
class Character:
    # The strongest is first.
    habits: tuple[Habit, ...] = ()
    # It overlooks a threat from more squares away than this. With None it sees as far as `standard` does.
    sight: int | None = None
    # The version of the master whose network it judges by, in place of the standard computer's score.
    network: int | None = None


# By level, each of its versions from 1.
CHARACTERS = {
    "hare": (Character((runs_the_first_token,), sight=0),),
    "butterfly": (Character((leaves_a_safe_place,), sight=3),),
    "turtle": (Character((captures, takes_a_safe_place, stays_safe, moves_the_last_token), sight=0),),
    "shark": (Character((captures, enters), sight=3),),
    "eagle": (Character((captures, takes_a_safe_place), network=3),),
}


def choose(character: Character, state: State) -> Move:
    """The first move of its plan, for a roll that leaves a move. No habit stops it from finishing."""
    liked = _best(list(every_order(state)), lambda step: step.finished is not None)
    for habit in character.habits:
        liked = _best(liked, habit)
    first = (liked[0] if len(liked) == 1 else _judged(character, state, liked))[0]
    return Move(first.die, first.token)


def _best(plans: list[Plan], habit: Habit) -> list[Plan]:
    likings = [sum(habit(step) for step in plan if step.token is not None) for plan in plans]
    most = max(likings)
    return [plan for plan, liking in zip(plans, likings, strict=True) if liking == most]


def _judged(character: Character, state: State, plans: list[Plan]) -> Plan:
    if character.network is None:
        weights = standard.WEIGHTS[1].weights_for(state)
        return standard.best_of(plans, replace(weights, sight=character.sight))
    # NumPy loads on first use.
    from games.computers.master.options import rate_options
    from games.computers.master.versions import master_for

    return max(plans, key=rate_options(master_for(state, character.network), [state], depth=0)[0].own)
