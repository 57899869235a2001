import numpy as np
import pytest

from training.learner import untrained


@pytest.fixture(scope="session")
def general():
    """With every weight at random, the options' too, so that leaving one out shows."""
    rng = np.random.default_rng(0)
    general = untrained(rng)
    for array in general.rows, general.groups, *general.layers.values():
        array += 0.01 * rng.standard_normal(array.shape, np.float32)
    return general
