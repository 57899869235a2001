import numpy as np
import pytest

from games.computers.master.positions import Positions, every_face, every_move
from games.computers.master.search import rate_positions
from games.engine.state import opening
from tests.games.computers.samples import sample, some_house_sizes
from training.learner import Learner
from training.self_play import chances_after_moves, self_play, under_way


@some_house_sizes
def test_training_rates_positions_as_the_site_does(general, size):
    before = Positions.of([outcome.before for outcome in sample(size, 1)[::-3]])
    roll, _, after = every_move(*every_face(before))
    first = np.searchsorted(roll, np.arange(6 * len(before) + 1))
    trained = chances_after_moves(Learner(general).network(*size), before, after, first)
    np.testing.assert_allclose(trained, general.network(*size).chances(after), atol=1e-4)


@some_house_sizes
def test_without_a_trace_a_target_is_the_search_one_roll_ahead(general, size):
    rng, network, start = np.random.default_rng(0), general.network(*size), Positions.of([opening(*size)])
    met, targets, games = self_play(network, under_way(start, rng), start, 0, rng)
    some = np.arange(0, len(met), 97)
    assert not met.won.any()
    assert not games.won.any()
    # Two moves that are all but equal for the mover may differ for the other seats.
    own = np.arange(len(some)), met.turn[some]
    assert targets[some][own] == pytest.approx(rate_positions(network, met.take(some), 1)[own], abs=1e-4)
