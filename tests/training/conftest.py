import numpy as np
import pytest

from games.computers.master.files import load_general
from training.first_weights import first_weights
from training.run import Plan
from training.train import EARLIER


@pytest.fixture(scope="session")
def general():
    """With every weight changed at random, the options' too, so that leaving one out shows."""
    rng = np.random.default_rng(0)
    general = first_weights(load_general(EARLIER), Plan((2, 3, 4, 5, 6), 2, 0, 0), rng)
    for array in general.rows, general.groups, *general.layers.values():
        array += 0.01 * rng.standard_normal(array.shape, np.float32)
    return general
