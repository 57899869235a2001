"""The games that the general network learns from, each as its opening position."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from games.engine.house import BASIC_OPTIONS, house_rules
from games.engine.rules import CLASSIC, DUEL
from games.engine.state import State, opening

T = TypeVar("T")

# The games that the site offers by name. The commonest are here twice.
NAMED = (
    *(opening(CLASSIC, *size) for size in ((2, 4), (2, 4), (4, 4), (4, 4), (4, 2), (3, 4), (2, 2))),
    opening(DUEL, 2, 4),
    *(
        opening(house_rules(preset, seats=seats), seats, 4)
        for preset, counts in (
            ("family", (2, 3, 4, 4)),
            ("blitz", (2, 4, 4)),
            ("teams", (4, 4)),
            ("hunter", (2, 4)),
            ("nordic", (2, 4)),
        )
        for seats in counts
    ),
)


def random_game(rng: np.random.Generator) -> State:
    """Any game that the master knows. An option keeps its classic value at least half of the time."""
    seats, tokens = _pick(rng, (2, 2, 3, 4, 4)), _pick(rng, (2, 2, 3, 4, 4))
    allowed: dict[str, Sequence[Any]] = BASIC_OPTIONS | {
        "head_start": range(tokens + 1),
        "goal": range(tokens, 0, -1),
        "capture_first": (False, False, True),
        "places": (False, seats > 2),
        "teams": (False, False, seats == 4),
    }
    house = {
        name: values[0] if rng.random() < 0.5 else _pick(rng, values[1:]) for name, values in allowed.items()
    }
    return opening(house_rules(house=house, seats=seats, tokens=tokens), seats, tokens)


def named_or_random_game(rng: np.random.Generator) -> State:
    return _pick(rng, NAMED) if rng.random() < 0.5 else random_game(rng)


def _pick(rng: np.random.Generator, values: Sequence[T]) -> T:
    return values[int(rng.integers(len(values)))]
