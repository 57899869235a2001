"""Players against the exact solution of two seats with two tokens."""

from dataclasses import dataclass

import numpy as np

from games.computers import master
from games.computers.master.grading import grade
from games.computers.master.positions import Floats, Positions
from games.computers.master.search import Search, rate_moves
from games.engine.plans import Plan, by_roll, every_order, is_real_choice
from games.engine.turns import with_die
from training.evaluation import engine_games
from training.evaluation.matches import Player, Size, rolls, searching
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
    for roll in rolls(size, [one, searching(solution, Search(0))], games, seed):
        moves = rate_moves(solution, roll.before, roll.dice, 0)
        reached = solution.chances(roll.after)[np.arange(len(roll.games)), roll.before.turn]
        total[roll.games] += moves.own[moves.best] - reached
    return total


def called_mistakes(size: Size, solution: Solution, name: str, games: int, seed: int = 1) -> Mistakes:
    """The steps of player `name`, in games against itself, that a review calls mistakes."""
    played = (engine_games.game(size.rules, size.tokens, [name] * 2, seed * 10**6 + n) for n in range(games))
    choices = [
        roll
        for game in played
        for roll in by_roll(game)
        if is_real_choice(with_die(roll[0].before, roll[0].die))
    ]
    called = [
        each.played[0] for grades in grade(choices, master.VERSION) for each in grades if each.is_mistake
    ]
    in_fact_best = 0
    for step in called:
        plans = list(every_order(with_die(step.before, step.die)))
        ways: list[Plan] = [(step,)] if step.ends_roll else list(every_order(step.after))
        true = solution.chances(Positions.of([plan[-1].after for plan in plans + ways]))[:, step.seat]
        in_fact_best += true[: len(plans)].max() - true[len(plans) :].max() < _TIE
    return Mistakes(len(called), int(in_fact_best))
