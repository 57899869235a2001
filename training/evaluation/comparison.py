"""How much better one player is than another, with most of the dice's noise taken out.

The player takes every seat in turn on the same dice. From each result goes the luck that was measured in
its game: for every roll, what the dice that fell were worth above the mean of all rolls. That has an
expected value of zero however rough the measure is, so it narrows the interval and shifts nothing.
"""

from dataclasses import dataclass

import numpy as np

from games.computers.master.fast_rules import different_rolls, every_roll
from games.computers.master.network import results
from games.computers.master.positions import Floats, Ints, Positions
from games.computers.master.search import Evaluator, Search, mean_over_rolls, rate_moves
from training.evaluation.matches import Player, Rolls, Size, line_up, rolls, searching, with_choices

# The network's chances assume equal players. Luck is measured as if the player were better by each of these
# logits over a whole game, and a regression finds the mixture that fits.
_EDGES = np.array([0, 1, 2.5])


@dataclass(frozen=True, slots=True)
class Score:
    """A share of wins, or of rivals beaten, with its 95% margin. `plain` has the luck left in."""

    mean: float
    margin: float
    plain: float

    def __str__(self) -> str:
        return f"{100 * self.mean:.2f}% ± {100 * self.margin:.2f} (with luck left in, {self.plain:.1%})"


def par(size: Size) -> float:
    """What equal players score."""
    return 1 / 2 if size.rules.teams or size.rules.plays_for_places(size.seats) else 1 / size.seats


def compare(
    size: Size, one: Player, others: Player, deals: int, seed: int = 1, others_are_quick: bool = False
) -> Score:
    """The score of `one`, and any partner, over `deals` sets of dice, each played from every seat.

    Quick `others` are also asked what they would have done with the other rolls, which takes out more noise.
    """
    network, games = size.master().network, deals * size.seats
    scores, luck = np.zeros(games), np.zeros((games, len(_EDGES)))
    for roll in rolls(size, line_up(size, one, others), games, seed, same_dice=True):
        seat = roll.games % size.seats
        luck[roll.games] += _luck(network, roll, seat, others if others_are_quick else None)
        scores[roll.games] = results(roll.after)[np.arange(len(seat)), seat]
    return _without_luck(scores.reshape(deals, -1).mean(1), luck.reshape(deals, size.seats, -1).mean(1))


def _luck(network: Evaluator, roll: Rolls, seat: Ints, others: Player | None) -> Floats:
    """[game, edge]: what this roll gave `seat`."""
    rules, (before, dice) = roll.before.rules, every_roll(roll.before)
    each_roll, _ = different_rolls(rules.dice)
    seat = seat.repeat(len(each_roll))
    if others:
        is_theirs = (before.turn - seat) % (2 if rules.teams else before.tokens.shape[1]) != 0
        after = with_choices(before, dice, [searching(network, Search(0)), others], is_theirs)
        chances = network.chances(after)
    else:
        moves = rate_moves(network, before, dice, depth=0)
        after, chances = moves.after.take(moves.best), moves.chances[moves.best]
    chance = chances[np.arange(len(seat)), seat][:, None]
    odds = chance * np.exp(_EDGES * _still_to_play(after)[:, None])
    worth = (odds / (odds + 1 - chance)).reshape(len(roll.games), len(each_roll), -1)
    fallen = (np.sort(roll.dice)[:, None] == each_roll).all(2)
    return worth[fallen] - mean_over_rolls(worth, rules.dice)


def _still_to_play(positions: Positions) -> Floats:
    """From 1 at the start to 0 once any seat has all its tokens home."""
    home = positions.rules.board.home
    return np.abs(home - positions.tokens).mean(2).min(1) / home


def _without_luck(scores: Floats, luck: Floats) -> Score:
    """The least-squares line of score on luck, read where the luck is zero."""
    columns = np.column_stack([np.ones(len(scores)), luck])
    weights, freedom = np.linalg.pinv(columns), len(scores) - columns.shape[1]
    errors = scores - columns @ (weights @ scores)
    spread = np.sqrt(errors @ errors / freedom * (weights[0] @ weights[0]))
    student_t = 1.96 + 2.5 / freedom
    return Score(float(weights[0] @ scores), float(student_t * spread), float(scores.mean()))
