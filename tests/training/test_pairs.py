import numpy as np
import pytest

from games.computers import master
from games.computers.master.network import shipped, softmax
from games.computers.master.positions import Positions, every_face, every_move
from games.engine.turns import FACES, choices, play
from tests.games.computers.samples import every_size, sample
from training import pairs
from training.learner import Learner


@every_size
def test_training_rates_the_engines_positions_as_the_shipped_network_does(size):
    _, seats, tokens = size
    network = shipped(master.VERSION, *size)
    learner = Learner(network, tokens)
    states = [outcome.before for outcome in sample(size)[::4]]
    before = Positions.of(states)
    roll, _, after = every_move(*every_face(before))
    first, won = np.searchsorted(roll, np.arange(6 * len(before) + 1)), after.won
    games, moved = pairs.flat(before), pairs.flat(after)

    by_change = pairs.pool_after_moves(
        network.pairs, network.seat_bias, learner.offsets, games, moved, after.turn, first
    )
    afresh = pairs.pool(
        pairs.token_sums(network.pairs, learner.offsets, moved), network.seat_bias, after.turn
    )
    np.testing.assert_allclose(by_change, afresh, atol=1e-4)

    positions = Positions.of(
        [play(at, die, token).after for at in states for die in FACES for token in choices(at, die) or [None]]
    )
    order = (positions.turn[:, None] + np.arange(seats)) % seats
    expected = np.take_along_axis(network.chances(positions), order, 1)
    trained = softmax(network.layers(afresh, learner.contexts(after))[-1].T).T
    assert trained[won == 0] == pytest.approx(expected[won == 0], abs=1e-4)
