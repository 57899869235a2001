"""What a seat lost by its own choices, and what it had at stake in them."""

from collections.abc import Collection

from games.engine.plans import by_roll
from games.engine.record import Record, replay
from skill.scale import Choices


def judge(record: Record, own_steps: Collection[int], weights: int) -> Choices:
    """Of the rolls that were played whole in `own_steps`, which are the numbers of one seat's steps."""
    from skill import stakes  # NumPy loads on first use.

    chosen, number = [], 0
    for steps in by_roll(replay(record)):
        is_own = all(number + at in own_steps for at in range(len(steps)))
        number += len(steps)
        # Without the seed, a roll's dice are known only if each has a step.
        if is_own and len(steps) == record.rules.dice:
            chosen.append(steps)
    return stakes.of_plans(chosen, weights) if chosen else Choices()
