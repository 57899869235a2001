import numpy as np
import pytest

from benchmarks.matches import player
from benchmarks.perfect_play import SIZE, called_mistakes, given_up
from games.computers.master.positions import Positions
from games.engine.rules import CLASSIC
from games.engine.state import opening
from games.engine.turns import FACES, movable, play
from tests.games.computers.samples import sample
from training.exact import solve


@pytest.fixture(scope="module")
def solution():
    return solve()


def test_the_first_seat_wins_51_056_percent(solution):
    assert solution.chances(Positions.of([opening(CLASSIC, 2, 2)]))[0, 0] == pytest.approx(0.51056, abs=1e-5)


def test_each_chance_is_the_mean_of_the_engines_best_moves(solution):
    def best(states, seat):
        return solution.chances(Positions.of(states))[:, seat].max()

    for state in (outcome.before for outcome in sample((CLASSIC, 2, 2))):
        afters = [[play(state, die, token).after for token in movable(state, die) or [None]] for die in FACES]
        expected = np.mean([best(after, state.turn) for after in afters])
        assert best([state], state.turn) == pytest.approx(expected, abs=1e-5)


def test_the_master_gives_up_at_most_three_tenths_of_a_point_a_game(solution):
    assert 0 < given_up(solution, player("master", SIZE), 500).mean() <= 0.003


def test_under_two_percent_of_the_moves_called_mistakes_are_best(solution):
    found = called_mistakes(solution, "reference", 300)
    assert found.called > 300
    assert found.in_fact_best < 0.02 * found.called
