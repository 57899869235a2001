"""How often each level wins: `python -m benchmarks.strength [MATCH ...]`. Exits 1 if a target is missed."""

import argparse
import sys
import time
from dataclasses import dataclass

from benchmarks.comparison import compare
from benchmarks.matches import Size, player
from games.computers import master
from games.engine.rules import CLASSIC, DUEL


@dataclass(frozen=True, slots=True)
class Match:
    level: str
    against: str
    size: Size
    deals: int
    at_least: float = 0
    at_most: float = 1


MATCHES = {
    "one-opponent": Match("master", "reference", Size(CLASSIC, 2, 4), 600, 0.69),
    "three-opponents": Match("master", "reference", Size(CLASSIC, 4, 4), 100, 0.40),
    "quick": Match("master", "reference", Size(CLASSIC, 4, 2), 400, 0.295),
    "duel": Match("master", "reference", Size(DUEL, 2, 4), 600, 0.69),
    "standard": Match("standard", "reference", Size(CLASSIC, 2, 4), 500, 0.48),
    "easy": Match("easy", "standard", Size(CLASSIC, 2, 4), 300, 0.2, 0.3),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=f"any of: {', '.join(MATCHES)}")
    parser.add_argument("--games", type=int, help="instead of each match's own number")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--version", type=int, choices=range(1, master.VERSION + 1), help="of the master")
    options = parser.parse_args()
    if unknown := set(options.matches) - set(MATCHES):
        parser.error(f"no such match: {', '.join(sorted(unknown))}")
    if options.games is not None and options.games < 40:
        parser.error("an interval needs at least 40 games")
    missed = False
    for name in options.matches or MATCHES:
        match, began = MATCHES[name], time.process_time()
        size = match.size
        deals = options.games // size.seats if options.games else match.deals
        one, others = (
            player(match.level, size, options.version or master.VERSION),
            player(match.against, size),
        )
        score = compare(size, one, others, deals, options.seed, others_are_quick=match.against == "reference")
        met = match.at_least <= score.mean <= match.at_most
        missed |= not met
        print(
            f"{name}: {match.level} wins {score} of {deals * size.seats} games against {match.against}, "
            f"in {time.process_time() - began:.0f} s{'' if met else ': MISSED'}",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
