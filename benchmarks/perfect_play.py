"""The master against the exact solution of two seats with two tokens: `python -m benchmarks.perfect_play`."""

import sys
from dataclasses import dataclass

import numpy as np

from benchmarks.matches import Player, Rolls, Size, interval, player, rolls, searching
from games.computers import master
from games.computers.master.network import Floats, shipped
from games.computers.master.positions import Positions
from games.computers.master.search import DEPTH, Evaluator, rate_moves, rate_positions
from games.computers.review import MISTAKE
from games.engine.rules import CLASSIC
from games.engine.state import opening
from training.exact import Solution, solve

SIZE = Size(CLASSIC, 2, 2)
GAMES = 4000
MOST_GIVEN_UP = 0.003
MOST_WRONGLY_CALLED = 0.02

# The solution is this precise, so a move within it of the best is a best move.
_TIE = 1e-5


@dataclass(frozen=True, slots=True)
class Mistakes:
    called: int
    in_fact_best: int


def given_up(solution: Solution, one: Player, games: int, seed: int = 1) -> Floats:
    """[game]: the true chance that `one` gives up over a game against perfect play."""
    total = np.zeros(games)
    for roll in rolls(SIZE, [one, searching(solution, depth=0)], games, seed):
        total[roll.games] += _losses(solution, roll, depth=0)
    return total


def called_mistakes(solution: Solution, name: str, games: int, seed: int = 1) -> Mistakes:
    """The moves of player `name`, in games against itself, that the master calls mistakes."""
    network = shipped(master.VERSION, SIZE.rules, SIZE.seats, SIZE.tokens)
    called = in_fact_best = 0
    for roll in rolls(SIZE, [player(name, SIZE)] * 2, games, seed):
        mistakes = _losses(network, roll, DEPTH) > MISTAKE
        called += mistakes.sum()
        in_fact_best += (mistakes & (_losses(solution, roll, depth=0) < _TIE)).sum()
    return Mistakes(int(called), int(in_fact_best))


def _losses(evaluator: Evaluator, roll: Rolls, depth: int) -> Floats:
    moves = rate_moves(evaluator, roll.before, roll.dice, depth)
    played = np.flatnonzero(moves.token == roll.moved[moves.roll])
    return moves.chances[moves.best, roll.before.turn] - moves.chances[played, roll.before.turn]


def main() -> int:
    solution = solve()
    start = Positions.of([opening(SIZE.rules, SIZE.seats, SIZE.tokens)])
    print(f"With perfect play the first seat wins {rate_positions(solution, start, 0)[0, 0]:.3%}.")
    missed = False
    for name in ("master", "standard", "reference"):
        lost = given_up(solution, player(name, SIZE), GAMES)
        missed |= name == "master" and lost.mean() > MOST_GIVEN_UP
        print(f"{name} gives up {100 * lost.mean():.3f} ± {196 * lost.std() / GAMES**0.5:.3f} points a game.")
    for name in ("standard", "reference", "random"):
        found = called_mistakes(solution, name, GAMES // 5)
        missed |= found.in_fact_best >= MOST_WRONGLY_CALLED * found.called
        print(
            f"Of {found.called} moves by {name} called mistakes, {found.in_fact_best} are best "
            f"(at most {interval(found.in_fact_best, found.called)[1]:.2%})."
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
