"""The ways to settle a whole roll."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import islice

from games.engine.outcome import Outcome
from games.engine.state import State
from games.engine.turns import next_steps, play

# A step for each die that is played or passed, in order.
Plan = tuple[Outcome, ...]


def plans(state: State) -> Iterator[Plan]:
    """One for each different position that the dice left can lead to. None at all between rolls."""
    seen = set()
    for plan in every_order(state):
        if (end := end_of(plan)) not in seen:
            seen.add(end)
            yield plan


def end_of(plan: Plan) -> Hashable:
    """Equal for plans of one roll whose results differ only in which of a seat's tokens stands where."""
    end = plan[-1].after
    return *map(tuple, map(sorted, end.tokens)), end.turn, end.captured, end.try_number


def only_plan(state: State) -> Plan | None:
    """The steps to take if every order gives the same position. None if the roll is a real choice."""
    found = list(islice(plans(state), 2))
    return found[0] if len(found) == 1 else None


def is_real_choice(state: State) -> bool:
    return state.roll is not None and only_plan(state) is None


def every_order(state: State) -> Iterator[Plan]:
    """Like `plans`, with those that lead to the same position."""
    for step in next_steps(state):
        outcome = play(state, *step)
        for rest in [()] if outcome.ends_roll else every_order(outcome.after):
            yield (outcome, *rest)


def by_roll(steps: Iterable[Outcome]) -> list[Plan]:
    """A game's steps in rolls. The last may be unfinished."""
    rolls: list[Plan] = []
    for step in steps:
        if rolls and not rolls[-1][-1].ends_roll:
            rolls[-1] += (step,)
        else:
            rolls.append((step,))
    return rolls
