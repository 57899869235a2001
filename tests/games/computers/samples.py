"""Positions to test the computers on."""

import random
from functools import cache

import pytest

from games.engine.house import house_rules
from games.engine.rules import CLASSIC
from games.engine.state import from_text, opening
from games.engine.turns import choices, next_steps, play, roll
from tests.games.engine.playouts import SIZES

every_size = pytest.mark.parametrize(
    "size", SIZES, ids=[f"{rules.name}-{seats}x{tokens}" for rules, seats, tokens in SIZES]
)

# Between them: each way to end, a shut column, spare tokens, a third 6 that takes back, and each size.
some_house_sizes = pytest.mark.parametrize(
    "size",
    [
        (house_rules("hunter", {"third_six": "takes-back"}, seats=2), 2, 4),
        (house_rules("blitz", {"places": True}, seats=3, tokens=3), 3, 3),
        (house_rules("nordic", {"teams": True, "goal": 1}, seats=4, tokens=2), 4, 2),
    ],
    ids=["hunter", "places", "teams"],
)
# Between them: two dice, tries, a forced capture, a captor that goes home, and both boards.
some_extended_sizes = pytest.mark.parametrize(
    "size",
    [
        (house_rules("two-dice", {"tries": 3}, seats=2, tokens=2), 2, 2),
        (house_rules("three-tries", {"capture_first": True, "goal": 1}, seats=5, tokens=2), 5, 2),
    ],
    ids=["two dice", "six arms"],
)
every_kind_of_size = pytest.mark.parametrize(
    "size",
    some_house_sizes.args[1] + some_extended_sizes.args[1],
    ids=some_house_sizes.kwargs["ids"] + some_extended_sizes.kwargs["ids"],
)


def position(text, rules=CLASSIC):
    return from_text(rules, text)


@cache
def sample(size, games=3):
    """Every step of some random games, with extra 6s so that third 6s and stacks are common.

    It uses `random()` alone, which is the same on every Python: pinned digests depend on it.
    """
    rng = random.Random(7)
    outcomes = []
    for _ in range(games):
        state = opening(*size)
        while state.winner is None:
            if not state.roll:
                state = roll(state, [min(int(rng.random() * 7) + 1, 6) for _ in range(state.rules.dice)])
            options = next_steps(state)
            outcomes.append(play(state, *options[int(rng.random() * len(options))]))
            state = outcomes[-1].after
    return outcomes


def real_choices(size, games=3):
    rolls = ((outcome.before, outcome.die) for outcome in sample(size, games))
    return [each for each in rolls if len(choices(*each)) > 1]


def between_rolls(size, games=3):
    return [outcome.after for outcome in sample(size, games) if outcome.ends_roll]
