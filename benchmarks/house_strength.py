"""The master against standard, in each preset and under random options.

`python -m benchmarks.house_strength` exits with 1 unless the whole of every interval is above par.
"""

import argparse
import sys
from collections.abc import Iterator

import numpy as np

from benchmarks.comparison import compare, par
from benchmarks.matches import Size, player
from benchmarks.presets import sizes
from games.engine.house import OPTIONS, PRESETS, BadOption, house_rules

RANDOM_SETS = 20
GAMES = 72


def random_sets(count: int, seed: int) -> Iterator[tuple[str, Size]]:
    """Every value of every option is as likely as the next, which is not so in training."""
    rng = np.random.default_rng(seed)
    while count:
        seats, tokens = rng.integers(2, 5, 2).tolist()
        house = {name: values[rng.integers(len(values))] for name, values in OPTIONS.items()}
        try:
            rules = house_rules(house=house, seats=seats, tokens=tokens)
        except BadOption:
            continue
        count -= 1
        changes = " ".join(f"{name}:{value}" for name, value in house.items() if value != OPTIONS[name][0])
        yield changes.lower(), Size(rules, seats, tokens)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    missed = False
    presets = [(preset, size) for preset in PRESETS for size in sizes(preset)]
    for name, size in [*presets, *random_sets(RANDOM_SETS, seed)]:
        score = compare(size, player("master", size), player("standard", size), GAMES // size.seats, seed)
        met = score.mean - score.margin > par(size)
        missed |= not met
        print(
            f"{size.seats}x{size.tokens} {name}: {score}, par {par(size):.0%}{'' if met else ': MISSED'}",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
