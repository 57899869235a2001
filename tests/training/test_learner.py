from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest

from games.computers.master.general import LAYERS, inputs
from games.computers.master.positions import Positions
from games.engine.house import house_rules
from tests.games.computers.samples import sample
from training import learner
from training.learner import STRETCH, Learner, gradients

THREE_SEATS = house_rules("hunter", {"third_six": "takes-back"}, seats=3, tokens=2), 3, 2
TEAMS = house_rules("teams", seats=4, tokens=2), 4, 2


def won_by_the_first_seat(size):
    states = [outcome.before for outcome in sample(size, 1)]
    positions = Positions.of(states[: len(states) // STRETCH * STRETCH])
    winners = [not states[0].are_rivals(0, seat) for seat in range(size[1])]
    return positions, np.tile(np.float32(winners), (len(positions), 1))


@pytest.mark.parametrize("size", [THREE_SEATS, TEAMS], ids=["three seats", "teams"])
@pytest.mark.parametrize("name", ["pairs", *LAYERS])
def test_the_gradient_is_the_slope_of_the_cross_entropy(general, monkeypatch, name, size):
    monkeypatch.setattr(learner, "SHARED_ERROR", 1)
    network, (positions, targets) = general.network(*size), won_by_the_first_seat(size)
    gradient = gradients(network, positions, targets)[0][name]
    length = np.linalg.norm(gradient)

    def loss(step):
        part = network if hasattr(network, name) else network.head
        moved = replace(part, **{name: getattr(part, name) + step * gradient / length})
        moved = moved if part is network else replace(network, head=moved)
        return -np.log(moved.chances(positions)[:, 0]).mean()

    assert (loss(0.0003) - loss(-0.0003)) / 0.0006 == pytest.approx(length, rel=0.02)


def test_a_step_changes_only_the_shares_of_the_options_in_force(general):
    fitted = deepcopy(general)
    Learner(fitted).fit(*won_by_the_first_seat(TEAMS), rate=1e-3)
    changed = (fitted.groups != general.groups).any((1, 2))
    assert np.flatnonzero(changed).tolist() == inputs(*TEAMS).tolist()
