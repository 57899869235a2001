"""The processor time of one move and of one review: `python -m benchmarks.thinking`."""

import statistics
import time
from collections.abc import Callable
from functools import partial

from benchmarks.matches import Size, player, records
from games.computers import levels
from games.computers.review import review
from games.engine.record import replay
from games.engine.rules import CLASSIC, DUEL
from games.engine.turns import choices

GAMES = 8


def _milliseconds(job: Callable[[], object]) -> float:
    began = time.process_time()
    job()
    return 1000 * (time.process_time() - began)


def main() -> None:
    for size in Size(CLASSIC, 2, 4), Size(DUEL, 2, 4), Size(CLASSIC, 4, 2), Size(CLASSIC, 4, 4):
        games = records(size, [player("master", size)] * size.seats, GAMES, seed=1)
        rolls = [(step.before, step.die) for game in games for step in replay(game)]
        real = [roll for roll in rolls if len(choices(*roll)) > 1]
        standard, master = (
            [_milliseconds(partial(levels.choose, level, *roll)) for roll in real]
            for level in ("standard", "master")
        )
        reviews = [_milliseconds(partial(review, game)) / 1000 for game in games]
        print(
            f"{size.rules.name}, {size.seats} seats, {size.tokens} tokens, {len(real)} real choices: "
            f"master {statistics.median(master):.2f} ms, "
            f"p99 {statistics.quantiles(master, n=100)[-1]:.2f} ms "
            f"({sum(master) / sum(standard):.0f} times standard); "
            f"review {statistics.median(reviews):.2f} s, longest {max(reviews):.2f} s"
        )


if __name__ == "__main__":
    main()
