"""Players against the exact solution of two seats with two tokens."""

from dataclasses import dataclass

import numpy as np

from games.computers import master
from games.computers.master.files import shipped
from games.computers.master.positions import Floats
from games.computers.master.search import SEARCHES, Moves, deepen, rate_moves
from games.computers.review import MISTAKE
from training.evaluation.matches import Player, Rolls, Size, player, rolls, searching
from training.exact import Solution

# The solution is this precise, so a move within it of the best is a best move.
_TIE = 1e-5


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
