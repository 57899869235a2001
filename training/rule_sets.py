"""The games that the general network learns from, each as its opening position."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

import numpy as np

from games.engine.house import OPTIONS, PRESETS, house_rules, usual_tokens
from games.engine.rules import CLASSIC
from games.engine.state import State, opening

T = TypeVar("T")

_NAMED_SHARE = 0.3
# How often an option leaves its classic value. The others do so half of the time.
_SHARES = {"capture_first": 0.3, "goal": 0.4, "teams": 0.3, "dice": 0.45, "tries": 0.35}
_SHARES |= {"must_capture": 0.35, "captor": 0.35}


@cache
def named(seats: int) -> tuple[State, ...]:
    """The games that the site offers by name. Two dice come twice, since a round of theirs is short."""
    presets = [name for name, options in PRESETS.items() if seats == 4 or "teams" not in options]
    games = [(house_rules(name, seats=seats), usual_tokens(name)) for name in [*presets, "two-dice"]]
    if seats > 4:
        games.append((house_rules(seats=seats), 4))
    else:
        games += [(CLASSIC, 2), (CLASSIC, 2), (CLASSIC, 4)]
    return tuple(opening(rules, seats, tokens) for rules, tokens in games)


def random_game(seats: int, rng: np.random.Generator) -> State:
    tokens = _pick(rng, (2, 2, 2, 2, 3, 4) if seats == 2 else (2, 2, 3, 4, 4))
    allowed: dict[str, Sequence[Any]] = OPTIONS | {
        "head_start": range(tokens + 1),
        "goal": range(tokens, 0, -1),
        "places": (False, seats > 2),
        "teams": (False, seats == 4),
    }
    house = {
        name: _pick(rng, values[1:]) if rng.random() < _SHARES.get(name, 0.5) else values[0]
        for name, values in allowed.items()
    }
    return opening(house_rules(house=house, seats=seats, tokens=tokens), seats, tokens)


def named_or_random_game(seat_counts: Sequence[int], rng: np.random.Generator) -> State:
    seats = _pick(rng, seat_counts)
    return _pick(rng, named(seats)) if rng.random() < _NAMED_SHARE else random_game(seats, rng)


def _pick(rng: np.random.Generator, values: Sequence[T]) -> T:
    return values[int(rng.integers(len(values)))]
