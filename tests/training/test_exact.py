import numpy as np
import pytest

from games.computers.master.positions import Positions
from games.engine.house import house_rules
from games.engine.rules import CLASSIC
from games.engine.state import opening
from games.engine.turns import FACES, movable, play
from tests.games.computers.samples import sample
from training.evaluation.matches import Size, player
from training.evaluation.perfect_play import called_mistakes, given_up
from training.exact import solve

pytestmark = pytest.mark.slow

SIZE = Size(CLASSIC, 2, 2)
# With one token to bring home, and no waiting for a 6, it is solved in few sweeps.
SHORT = {"goal": 1, "entry": "any", "capture_bonus": True, "stacks": "blockade", "third_six": "plays"}


@pytest.fixture(scope="module")
def solution():
    return solve()


def assert_each_chance_is_the_mean_of_the_engines_best_moves(rules, solution):
    def best(states, seat):
        return solution.chances(Positions.of(states))[:, seat].max()

    for state in (outcome.before for outcome in sample((rules, 2, 2))):
        afters = [[play(state, die, token).after for token in movable(state, die) or [None]] for die in FACES]
        expected = np.mean([best(after, state.turn) for after in afters])
        assert best([state], state.turn) == pytest.approx(expected, abs=1e-5)


def test_the_first_seat_wins_51_056_percent(solution):
    assert solution.chances(Positions.of([opening(CLASSIC, 2, 2)]))[0, 0] == pytest.approx(0.51056, abs=1e-5)


def test_the_classic_solution_follows_the_engine(solution):
    assert_each_chance_is_the_mean_of_the_engines_best_moves(CLASSIC, solution)


def test_a_solution_under_house_rules_follows_the_engine():
    rules = house_rules(house=SHORT, seats=2, tokens=2)
    assert_each_chance_is_the_mean_of_the_engines_best_moves(rules, solve(rules))


def test_a_third_six_that_takes_back_is_not_solved():
    with pytest.raises(ValueError, match="too many positions"):
        solve(house_rules(house={"third_six": "takes-back"}, seats=2, tokens=2))


def test_the_master_gives_up_at_most_a_tenth_of_a_point_a_game(solution):
    assert 0 < given_up(SIZE, solution, player("master", SIZE), 100).mean() <= 0.001


def test_under_two_percent_of_the_moves_called_mistakes_are_best(solution):
    found = called_mistakes(SIZE, solution, "random", 40)
    assert found.called > 300
    assert found.in_fact_best < 0.02 * found.called
