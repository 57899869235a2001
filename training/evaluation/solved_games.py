"""The rules under which benchmarks solve two seats with two tokens, and a cache of the solutions."""

import random
from pathlib import Path
from typing import Any

import numpy as np

from core.atomic_files import replacing
from games.engine.house import OPTIONS, house_rules, to_options
from games.engine.rules import CLASSIC, Rules
from training.exact import Solution, solve
from training.exact.hands import hands_of

_CHOSEN: dict[str, dict[str, Any]] = {
    "common": {"capture_bonus": True, "home_bonus": True, "stacks": "safe", "entry": "one-or-six"},
    "unsafe": {"safe": "none", "entry": "any", "overshoot": "bounce"},
    "hunting": {
        "capture_first": True,
        "stacks": "blockade",
        "third_six": "plays",
        "safe": "starts",
        "head_start": 1,
    },
}
_SOLVABLE: dict[str, tuple[Any, ...]] = OPTIONS | {
    "head_start": (0, 1, 2),
    "third_six": ("ends-turn", "plays"),
    "goal": (2, 1),
    "places": (False,),
    "teams": (False,),
}


def _random_mixes() -> dict[str, dict[str, Any]]:
    """They are drawn with `random()` alone, which is the same on every Python."""
    rng = random.Random(26)
    return {
        f"mix {number}": {name: values[int(rng.random() * len(values))] for name, values in _SOLVABLE.items()}
        for number in range(1, 6)
    }


SOLVED_GAMES: dict[str, Rules] = {
    "classic": CLASSIC,
    **{name: house_rules(house=house, seats=2, tokens=2) for name, house in _CHOSEN.items()},
    **{name: house_rules(name, seats=2, tokens=2) for name in ("two-dice", "three-tries")},
    **{name: house_rules(house=house, seats=2, tokens=2) for name, house in _random_mixes().items()},
}


def solved(rules: Rules, folder: Path) -> Solution:
    """`solve`, with the table kept in `folder`. Empty the folder after changing the solver."""
    path = folder / f"{'_'.join(map(str, to_options(rules, 2).values())).lower()}.npy"
    if path.exists():
        return Solution(hands_of(rules), np.load(path))
    solution = solve(rules)
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        np.save(file, solution.table)
    return solution
