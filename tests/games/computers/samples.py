"""Positions to test the computers on."""

import random
from functools import cache

import pytest

from games.engine.house import house_rules
from games.engine.rules import CLASSIC
from games.engine.state import from_text, opening
from games.engine.turns import choices, play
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
            die = min(int(rng.random() * 7) + 1, 6)
            options = choices(state, die) or [None]
            outcomes.append(play(state, die, options[int(rng.random() * len(options))]))
            state = outcomes[-1].after
    return outcomes


def real_choices(size, games=3):
    rolls = ((outcome.before, outcome.die) for outcome in sample(size, games))
    return [roll for roll in rolls if len(choices(*roll)) > 1]
