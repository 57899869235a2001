"""The master against exact solutions of two seats with two tokens: `python -m benchmarks.perfect_play`.

Exits with 1 if it gives up too much, or if too many of the moves that it calls mistakes are best.
"""

import argparse
import sys
from dataclasses import dataclass

import numpy as np

from benchmarks.matches import Player, Rolls, Size, interval, player, rolls, searching
from games.computers import master
from games.computers.master.files import shipped
from games.computers.master.positions import Floats
from games.computers.master.search import SEARCHES, Moves, deepen, rate_moves
from games.computers.review import MISTAKE
from games.engine.house import house_rules
from games.engine.rules import CLASSIC, Rules
from training.exact import Solution, solve

GAMES = 1200
MOST_WRONGLY_CALLED = 0.02

# The solution is this precise, so a move within it of the best is a best move.
_TIE = 1e-5


def _house(**options: object) -> Rules:
    return house_rules(house=options, seats=2, tokens=2)


# The rules, and the most chance that the master may give up in a game.
RULE_SETS = {
    "classic": (CLASSIC, 0.001),
    "common": (_house(capture_bonus=True, home_bonus=True, stacks="safe", entry="one-or-six"), 0.004),
    "unsafe": (_house(safe="none", entry="any", overshoot="bounce"), 0.004),
    "hunting": (
        _house(capture_first=True, stacks="blockade", third_six="plays", safe="starts", head_start=1),
        0.004,
    ),
}


@dataclass(frozen=True, slots=True)
class Mistakes:
    called: int
    in_fact_best: int


def given_up(size: Size, solution: Solution, one: Player, games: int, seed: int = 1) -> Floats:
    """[game]: the true chance that `one` gives up over a game against perfect play."""
    total = np.zeros(games)
    for roll in rolls(size, [one, searching(solution, depth=0)], games, seed):
        total[roll.games] += _losses(rate_moves(solution, roll.before, roll.dice, 0), roll)
    return total


def called_mistakes(size: Size, solution: Solution, name: str, games: int, seed: int = 1) -> Mistakes:
    """The moves of player `name`, in games against itself, that the master calls mistakes."""
    network = shipped(master.VERSION, size.rules, size.seats, size.tokens)
    called = in_fact_best = 0
    for roll in rolls(size, [player(name, size)] * 2, games, seed):
        judged = deepen(network, rate_moves(network, roll.before, roll.dice), SEARCHES[master.VERSION])
        mistakes = _losses(judged, roll) > MISTAKE
        called += mistakes.sum()
        in_fact_best += (
            mistakes & (_losses(rate_moves(solution, roll.before, roll.dice, 0), roll) < _TIE)
        ).sum()
    return Mistakes(int(called), int(in_fact_best))


def _losses(moves: Moves, roll: Rolls) -> Floats:
    return moves.own[moves.best] - moves.own[moves.token == roll.moved[moves.roll]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="RULES", help=f"any of: {', '.join(RULE_SETS)}")
    names = parser.parse_args().names or RULE_SETS
    if unknown := set(names) - set(RULE_SETS):
        parser.error(f"no such rules: {', '.join(sorted(unknown))}")
    missed = False
    for name in names:
        rules, most = RULE_SETS[name]
        size, solution = Size(rules, 2, 2), solve(rules)
        for level in "master", "standard":
            lost = given_up(size, solution, player(level, size), GAMES)
            missed |= level == "master" and lost.mean() > most
            margin = 196 * lost.std() / GAMES**0.5
            print(f"{name}: {level} gives up {100 * lost.mean():.3f} ± {margin:.3f} points a game")
        found = called_mistakes(size, solution, "standard", GAMES // 5)
        missed |= found.in_fact_best >= MOST_WRONGLY_CALLED * found.called
        print(
            f"{name}: of {found.called} moves by standard called mistakes, {found.in_fact_best} are best "
            f"(at most {interval(found.in_fact_best, found.called)[1]:.2%})",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
