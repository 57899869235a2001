import numpy as np
import pytest

from games.computers import master
from games.computers.levels import move_chances
from games.computers.master.files import shipped
from games.computers.master.positions import Positions
from games.computers.master.search import SEARCHES, Search, deepen, rate_moves, rate_positions
from games.engine.rules import CLASSIC, DUEL
from games.engine.turns import FACES, movable, play
from tests.games.computers.samples import every_size, position, real_choices, sample, some_house_sizes


def plain_search(network, state, depth):
    if depth == 0 or state.winner is not None:
        return network.chances(Positions.of([state]))[0]
    best = []
    for die in FACES:
        afters = [play(state, die, token).after for token in movable(state, die) or [None]]
        rated = [plain_search(network, after, depth - 1) for after in afters]
        best.append(max(rated, key=lambda chances: chances[state.turn]))
    return np.mean(best, 0)


@every_size
def test_the_search_agrees_with_a_plain_one_on_the_engine(size):
    network = shipped(master.VERSION, *size)
    states = [outcome.after for outcome in sample(size)]
    for depth, some in (1, states[::40] + states[-3:]), (2, [states[60], states[-2]]):
        expected = np.array([plain_search(network, state, depth) for state in some])
        assert rate_positions(network, Positions.of(some), depth) == pytest.approx(expected, abs=1e-4)


def greedy_search(network, state, depth):
    """Like `plain_search`, but each seat plays the move that looks best without a search."""
    if depth == 0 or state.winner is not None:
        return network.chances(Positions.of([state]))[0]
    found = []
    for die in FACES:
        afters = [play(state, die, token).after for token in movable(state, die) or [None]]
        best = network.chances(Positions.of(afters))[:, state.turn].argmax()
        found.append(greedy_search(network, afters[best], depth - 1))
    return np.mean(found, 0)


def rated(network, rolls):
    states, dice = zip(*rolls, strict=True)
    return rate_moves(network, Positions.of(states), np.array(dice))


class Counting:
    def __init__(self, network):
        self.network, self.positions = network, 0

    def chances(self, positions):
        self.positions += len(positions)
        return self.network.chances(positions)


@some_house_sizes
def test_the_deeper_search_agrees_with_a_plain_one_on_the_engine(size):
    network, rolls = shipped(master.VERSION, *size), real_choices(size, 1)
    rolls = [rolls[0], rolls[len(rolls) // 2], rolls[-1]]
    moves = deepen(network, rated(network, rolls), Search(margins=(1,), positions=10**6))
    for roll, token, own in zip(moves.roll, moves.token, moves.own, strict=True):
        state, die = rolls[roll]
        expected = greedy_search(network, play(state, die, int(token)).after, 2)[state.turn]
        assert own == pytest.approx(expected, abs=1e-3)


def test_a_search_rates_no_more_positions_than_its_limit():
    counts = []
    for roll in real_choices((CLASSIC, 2, 4))[::12]:
        network = Counting(shipped(master.VERSION, CLASSIC, 2, 4))
        deepen(network, rated(network.network, [roll]), Search(margins=(1,) * 9, positions=700))
        counts.append(network.positions)
    assert 350 < max(counts) <= 700


def test_a_roll_is_searched_alike_whether_alone_or_among_others():
    network, rolls = shipped(master.VERSION, CLASSIC, 2, 4), real_choices((CLASSIC, 2, 4))[::12]
    together = deepen(network, rated(network, rolls), SEARCHES[master.VERSION]).own
    alone = [deepen(network, rated(network, [roll]), SEARCHES[master.VERSION]).own for roll in rolls]
    assert together == pytest.approx(np.concatenate(alone), abs=1e-5)
    assert together != pytest.approx(rated(network, rolls).own, abs=1e-5)


def test_a_move_that_is_left_behind_never_becomes_the_best():
    network = shipped(master.VERSION, CLASSIC, 2, 4)
    moves = rated(network, real_choices((CLASSIC, 2, 4))[::2])
    behind = moves.own < moves.own[moves.best[moves.roll]] - 0.002
    assert behind.sum() > 50
    assert not behind[deepen(network, moves, Search(margins=(0.002,), positions=2000)).best].any()


def test_a_winning_move_is_certain():
    assert move_chances(position("53,56/55,56 0 0"), 3) == {0: 1}


def test_the_search_knows_that_a_third_six_would_take_a_duels_capture_back():
    tokens = "20,5,56,56/-1,56,56,56 0 1"
    after_capture = move_chances(position(f"{tokens} 14,5,56,56/46,56,56,56", DUEL), 6)
    after_quiet_move = move_chances(position(f"{tokens} 14,5,56,56/-1,56,56,56", DUEL), 6)
    assert after_capture[0] < after_quiet_move[0] - 0.01
