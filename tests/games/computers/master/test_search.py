import numpy as np
import pytest

from games.computers import master
from games.computers.levels import move_chances
from games.computers.master.network import shipped
from games.computers.master.positions import Positions
from games.computers.master.search import rate_positions
from games.engine.rules import DUEL
from games.engine.turns import FACES, movable, play
from tests.games.computers.samples import every_size, position, sample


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


def test_a_winning_move_is_certain():
    assert move_chances(position("53,56/55,56 0 0"), 3) == {0: 1}


def test_the_search_knows_that_a_third_six_would_take_a_duels_capture_back():
    tokens = "20,5,56,56/-1,56,56,56 0 1"
    after_capture = move_chances(position(f"{tokens} 14,5,56,56/46,56,56,56", DUEL), 6)
    after_quiet_move = move_chances(position(f"{tokens} 14,5,56,56/-1,56,56,56", DUEL), 6)
    assert after_capture[0] < after_quiet_move[0] - 0.01
