from dataclasses import replace

import numpy as np
import pytest

from games.computers.master.fast_rules import different_rolls, every_move, every_roll
from games.computers.master.positions import Positions
from games.computers.master.search import rate_positions
from games.engine.state import opening
from tests.games.computers.samples import between_rolls, every_kind_of_size
from training.learner import Learner
from training.self_play import GAMES, chances_after_moves, self_play, under_way


@every_kind_of_size
def test_training_rates_positions_as_the_site_does(general, size):
    before = Positions.of(between_rolls(size, 1)[-2::-3])
    roll, after = every_move(*every_roll(before))
    first = np.searchsorted(roll, len(different_rolls(size[0].dice)[0]) * np.arange(len(before) + 1))
    trained = chances_after_moves(Learner(general).network(*size), before, after, first)
    np.testing.assert_allclose(trained, general.network(*size).chances(after), atol=1e-4)


@every_kind_of_size
def test_without_a_trace_a_target_is_the_search_one_roll_ahead(general, size):
    rng, network, start = np.random.default_rng(0), general.network(*size), Positions.of([opening(*size)])
    games = replace(under_way(start, rng), rules=size[0]).take(np.arange(0, GAMES, 8))
    met, targets, games = self_play(network, games, start, 0, rng)
    some = np.arange(0, len(met), 13)
    assert not met.won.any()
    assert not games.won.any()
    # Two moves that are all but equal for the mover may differ for the other seats.
    own = np.arange(len(some)), met.turn[some]
    assert targets[some][own] == pytest.approx(rate_positions(network, met.take(some), 1)[own], abs=1e-4)
