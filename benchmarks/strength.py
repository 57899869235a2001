"""How often each level wins: `python -m benchmarks.strength [MATCH ...]`. Exits 1 if a target is missed."""

import argparse
import sys
import time
from dataclasses import dataclass

from benchmarks.matches import Size, interval, player, wins
from games.engine.rules import CLASSIC, DUEL


@dataclass(frozen=True, slots=True)
class Match:
    level: str
    against: str
    size: Size
    games: int
    at_least: float = 0
    at_most: float = 1


MATCHES = {
    "one-opponent": Match("master", "reference", Size(CLASSIC, 2, 4), 20_000, 0.68),
    "three-opponents": Match("master", "reference", Size(CLASSIC, 4, 4), 10_000, 0.37),
    "quick": Match("master", "reference", Size(CLASSIC, 4, 2), 10_000, 0.28),
    "duel": Match("master", "reference", Size(DUEL, 2, 4), 20_000, 0.65),
    "three-seats": Match("master", "reference", Size(CLASSIC, 3, 4), 3_000),
    "three-seats-quick": Match("master", "reference", Size(CLASSIC, 3, 2), 6_000),
    "master-standard": Match("master", "standard", Size(CLASSIC, 2, 4), 2_000),
    "standard": Match("standard", "reference", Size(CLASSIC, 2, 4), 10_000, 0.48),
    "standard-duel": Match("standard", "reference", Size(DUEL, 2, 4), 2_000),
    "easy": Match("easy", "standard", Size(CLASSIC, 2, 4), 2_000, 0.2, 0.3),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=f"any of: {', '.join(MATCHES)}")
    parser.add_argument("--games", type=int, help="instead of each match's own number")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.matches) - set(MATCHES):
        parser.error(f"no such match: {', '.join(sorted(unknown))}")
    missed = False
    for name in options.matches or MATCHES:
        match, began = MATCHES[name], time.process_time()
        size, games = match.size, options.games or match.games
        won = wins(size, player(match.level, size), player(match.against, size), games, options.seed)
        low, high = interval(won, games)
        met = match.at_least <= won / games <= match.at_most
        missed |= not met
        print(
            f"{name}: {match.level} wins {won / games:.2%} ({low:.1%} to {high:.1%}) of {games} games "
            f"against {match.against}, in {time.process_time() - began:.0f} s{'' if met else ': MISSED'}",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
