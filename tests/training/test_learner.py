from dataclasses import fields, replace

import numpy as np
import pytest

from games.computers.master.network import Network
from games.computers.master.positions import Positions
from games.engine.rules import CLASSIC
from tests.games.computers.samples import sample
from training.learner import Learner, untrained


@pytest.mark.parametrize("name", [field.name for field in fields(Network)])
def test_the_gradient_is_the_slope_of_the_shipped_networks_loss(name):
    rng = np.random.default_rng(0)
    network = untrained(3, 2, rng)
    states = [outcome.before for outcome in sample((CLASSIC, 3, 2))]
    positions = Positions.of(states)
    # The seat in turn is to win them all.
    targets = np.eye(3, dtype=np.float32)[np.zeros(len(states), int)]
    gradient = Learner(network, 2).gradients(positions, targets)[name]
    length = np.linalg.norm(gradient)

    def loss(step):
        moved = replace(network, **{name: getattr(network, name) + step * gradient / length})
        return -np.log(moved.chances(positions)[np.arange(len(states)), positions.turn]).mean()

    assert (loss(0.003) - loss(-0.003)) / 0.006 == pytest.approx(length, rel=0.03)
