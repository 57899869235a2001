"""Easy and standard in each preset: `python -m benchmarks.presets [PRESET ...]`.

Exits with 1 unless, with two seats or in teams, standard wins 85% of its games against a random mover, and
easy wins fewer but more than half.
"""

import argparse
import sys

from benchmarks.matches import Size, interval, player, wins
from games.engine.house import DEFAULT_TOKENS, PRESETS, house_rules

STANDARD_WINS_AT_LEAST = 0.85


def sizes(preset: str) -> list[Size]:
    """With two seats, where the preset allows it, and with four."""
    counts = [4] if PRESETS[preset].get("teams") else [2, 4]
    return [Size(house_rules(preset, seats=seats), seats, DEFAULT_TOKENS) for seats in counts]


def wins_against_random(level: str, size: Size, games: int, seed: int) -> int:
    return wins(size, player(level, size), player("random", size), games, seed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", metavar="PRESET", help=f"any of: {', '.join(PRESETS)}")
    parser.add_argument("--games", type=int, default=1000, help="for each level")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.presets) - set(PRESETS):
        parser.error(f"no such preset: {', '.join(sorted(unknown))}")
    games, missed = options.games, False
    for preset in options.presets or PRESETS:
        won = {
            level: wins_against_random(level, sizes(preset)[0], games, options.seed)
            for level in ("standard", "easy")
        }
        met = won["standard"] >= STANDARD_WINS_AT_LEAST * games and games / 2 < won["easy"] < won["standard"]
        missed |= not met
        print(f"{preset}{'' if met else ': MISSED'}")
        for level, count in won.items():
            low, high = interval(count, games)
            print(f"  {level} wins {count / games:.1%} ({low:.1%} to {high:.1%}) of {games} games")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
