"""The ways to settle a whole roll."""

from collections.abc import Iterator
from itertools import islice

from games.engine.outcome import Outcome
from games.engine.state import State
from games.engine.turns import next_steps, play

# A step for each die that is played or passed, in order.
Plan = tuple[Outcome, ...]


def plans(state: State) -> Iterator[Plan]:
    """One for each different position that the dice left can lead to. None at all between rolls.

    Positions are the same if they differ only in which of a seat's tokens stands where.
    """
    seen = set()
    for plan in _every_order(state):
        end = plan[-1].after
        position = (*map(tuple, map(sorted, end.tokens)), end.turn, end.captured, end.try_number)
        if position not in seen:
            seen.add(position)
            yield plan


def only_plan(state: State) -> Plan | None:
    """The steps to take if every order gives the same position. None if the roll is a real choice."""
    found = list(islice(plans(state), 2))
    return found[0] if len(found) == 1 else None


def is_real_choice(state: State) -> bool:
    return state.roll is not None and only_plan(state) is None


def _every_order(state: State) -> Iterator[Plan]:
    for step in next_steps(state):
        outcome = play(state, *step)
        for rest in [()] if outcome.ends_roll else _every_order(outcome.after):
            yield (outcome, *rest)
