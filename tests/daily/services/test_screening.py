import random

import pytest

from daily.services import screening


@pytest.mark.slow
def test_screening_keeps_close_days_and_drops_hopeless_ones_and_walkovers():
    kept, dropped = [], []
    for number in range(10):
        seed = bytes([number]) * 32
        wins = sum(screening.field(seed, 1, 20, random.Random("another field")))
        (kept if screening.is_fair(seed, 1) else dropped).append(wins)
    assert kept
    assert all(3 <= wins <= 17 for wins in kept)
    assert any(not 3 <= wins <= 17 for wins in dropped)


def test_a_seed_is_drawn_again_until_one_is_fair(monkeypatch):
    tried = []
    monkeypatch.setattr(screening, "is_fair", lambda seed, version: tried.append(seed) or len(tried) == 3)
    assert screening.fair_seed(1) == tried[2]
    assert len(set(tried)) == 3
