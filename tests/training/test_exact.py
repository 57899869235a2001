import random
from itertools import combinations_with_replacement

import numpy as np
import pytest

from games.computers.master.positions import Positions
from games.engine.board import HOME, YARD
from games.engine.house import house_rules
from games.engine.plans import plans
from games.engine.rules import CLASSIC, FACES
from games.engine.state import State, from_text, opening
from games.engine.turns import roll
from tests.games.computers.samples import between_rolls
from training.evaluation import solved_games
from training.evaluation.matches import Size, player
from training.evaluation.perfect_play import called_mistakes, given_up
from training.evaluation.solved_games import SOLVED_GAMES, solved
from training.exact import Solution, solve
from training.exact.hands import hands_of

pytestmark = pytest.mark.slow

SIZE = Size(CLASSIC, 2, 2)
FORCED = {"tries": 3, "must_capture": True, "captor": "goes-home", "safe": "none"}
# Each is solved in few sweeps, since it has few captures.
SHORT_GAMES = {
    "one die": FORCED | {"capture_bonus": True, "stacks": "blockade", "third_six": "plays"},
    "shut columns": FORCED | {"capture_first": True, "entry": "any", "overshoot": "bounce"},
    "two dice": FORCED | {"dice": 2, "home_bonus": True, "stacks": "blockade"},
    "a captor that stays": {
        "dice": 2,
        "goal": 1,
        "entry": "any",
        "capture_bonus": True,
        "third_six": "plays",
    },
}
IN_COLUMN = 53
# Two seats here are often within a roll of each other, of a start square or of home.
CROWDED = (YARD, YARD, YARD, HOME, 0, 1, 20, 23, 26, 27, 46, 49, 50, IN_COLUMN)


@pytest.fixture(scope="module")
def solution():
    return solve()


def two_by_two(house):
    return house_rules(house=house, seats=2, tokens=2)


def crowded_positions(rules, count):
    rng = random.Random(1)
    while count:
        tokens = tuple(tuple(rng.choices(CROWDED, k=2)) for _ in range(2))
        sixes = 0 if rules.third_six == "plays" else rng.randrange(3)
        turn, try_number = rng.randrange(2), rng.randint(1, rules.tries)
        captured = frozenset(seat for seat in range(2) if HOME in tokens[seat])
        state = State(rules, tokens, turn, sixes, captured=captured, try_number=try_number)
        in_shut_column = any(
            IN_COLUMN in tokens[seat] and not state.column_is_open(seat) for seat in range(2)
        )
        if not (state.has_finished(0) or state.has_finished(1) or in_shut_column):
            count -= 1
            yield state


def mean_of_the_best_plans(state, solution):
    rolls = list(combinations_with_replacement(FACES, state.rules.dice))
    ends = [[plan[-1].after for plan in plans(roll(state, dice))] for dice in rolls]
    chances = iter(solution.chances(Positions.of([end for each in ends for end in each]))[:, state.turn])
    best = [max(next(chances) for _ in each) for each in ends]
    return np.average(best, weights=[len(set(dice)) for dice in rolls])


def assert_each_chance_is_the_mean_of_the_engines_best_plans(rules, solution):
    played = [state for state in between_rolls((rules, 2, 2)) if not state.is_over]
    for state in [*played, *crowded_positions(rules, 200)]:
        chance = solution.chances(Positions.of([state]))[0, state.turn]
        assert chance == pytest.approx(mean_of_the_best_plans(state, solution), abs=1e-5), state


def test_the_first_seat_wins_51_056_percent(solution):
    assert solution.chances(Positions.of([opening(CLASSIC, 2, 2)]))[0, 0] == pytest.approx(0.51056, abs=1e-5)


def test_the_classic_solution_follows_the_engine(solution):
    assert_each_chance_is_the_mean_of_the_engines_best_plans(CLASSIC, solution)


@pytest.mark.parametrize("house", SHORT_GAMES.values(), ids=SHORT_GAMES)
def test_a_solution_under_house_rules_follows_the_engine(house):
    rules = two_by_two(house)
    assert_each_chance_is_the_mean_of_the_engines_best_plans(rules, solve(rules))


def test_a_third_six_that_takes_back_is_not_solved():
    with pytest.raises(ValueError, match="too many positions"):
        solve(two_by_two({"third_six": "takes-back"}))


def test_rules_for_another_size_are_not_solved():
    with pytest.raises(ValueError, match="no game of 2 seats with 2 tokens"):
        solve(house_rules(seats=6, tokens=2))


def test_a_position_that_no_game_reaches_is_not_rated():
    rules = two_by_two({"capture_first": True, "captor": "goes-home"})
    captor_is_not_home = from_text(rules, "3,9/-1,5 0 0 c0")
    with pytest.raises(ValueError, match="No game under these rules reaches"):
        Solution(hands_of(rules), np.empty(0)).chances(Positions.of([captor_is_not_home]))


def test_each_set_of_rules_is_solved_once_and_then_read_from_its_file(solution, tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(solved_games, "solve", lambda rules: asked.append(rules) or solution)
    folder, other = tmp_path / "new", SOLVED_GAMES["common"]
    _, _, read = (solved(rules, folder) for rules in (CLASSIC, other, CLASSIC))
    assert asked == [CLASSIC, other]
    assert [path.suffix for path in folder.iterdir()] == [".npy", ".npy"]
    positions = Positions.of(between_rolls((CLASSIC, 2, 2)))
    assert np.array_equal(read.chances(positions), solution.chances(positions))


def test_the_master_gives_up_at_most_a_tenth_of_a_point_a_game(solution):
    assert 0 < given_up(SIZE, solution, player("master", SIZE), 100).mean() <= 0.001


def test_under_two_percent_of_the_moves_called_mistakes_are_best(solution):
    found = called_mistakes(SIZE, solution, "random", 40)
    assert found.called > 300
    assert found.in_fact_best < 0.02 * found.called
