"""The processor time of a move and of a review, against version 1's: `python -m benchmarks.thinking`.

Exits with 1 if a move takes over 12 times as long at the 99th percentile, or a four-seat review over 8 times.
"""

import statistics
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial

from benchmarks.matches import Size, player, records
from games.computers import levels, master
from games.computers.review import review
from games.engine.record import replay
from games.engine.rules import CLASSIC, DUEL
from games.engine.turns import choices

GAMES = 6
MOST_FOR_A_MOVE = 12
MOST_FOR_A_REVIEW = 8


def _milliseconds(jobs: Iterable[Callable[[int], object]]) -> tuple[list[float], list[float]]:
    """Each job with version 1, and then with the newest, so that a busy machine slows both alike."""
    old, new = list[float](), list[float]()
    for job in jobs:
        for version, times in (1, old), (master.VERSION, new):
            began = time.process_time()
            job(version)
            times.append(1000 * (time.process_time() - began))
    return old, new


def main() -> int:
    missed = False
    for size in Size(CLASSIC, 2, 4), Size(DUEL, 2, 4), Size(CLASSIC, 4, 2), Size(CLASSIC, 4, 4):
        games = records(size, [player("standard", size)] * size.seats, GAMES, seed=1)
        rolls = [(step.before, step.die) for game in games for step in replay(game)]
        moves = [partial(levels.choose, "master", *roll) for roll in rolls if len(choices(*roll)) > 1]
        _milliseconds(moves[:1])  # Loads the weights.
        old, new = (statistics.quantiles(times, n=100) for times in _milliseconds(moves))
        old_review, new_review = map(
            statistics.mean, _milliseconds(partial(review, game, ()) for game in games)
        )
        missed |= new[-1] > MOST_FOR_A_MOVE * old[-1]
        missed |= size.seats == 4 and new_review > MOST_FOR_A_REVIEW * old_review
        print(
            f"{size.rules.name}, {size.seats} seats, {size.tokens} tokens, {len(moves)} real choices: "
            f"median {new[49]:.1f} ms, p99 {new[-1]:.1f} ms ({new[-1] / old[-1]:.1f} times version 1); "
            f"review {new_review / 1000:.2f} s ({new_review / old_review:.1f} times)",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
