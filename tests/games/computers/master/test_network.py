from dataclasses import replace

import numpy as np
import pytest

from games.computers import master
from games.computers.master.files import WEIGHTS, load
from games.computers.master.positions import Positions
from games.computers.master.versions import master_of
from games.engine.rules import CLASSIC
from tests.games.computers.samples import every_size, position, sample


def shipped(version, *size):
    return master_of(version, *size).network


@every_size
def test_every_released_version_gives_chances_that_add_up_to_one(size):
    positions = Positions.of([outcome.after for outcome in sample(size)])
    for version in range(1, master.VERSION + 1):
        chances = shipped(version, *size).chances(positions)
        assert chances.min() >= 0
        assert chances.sum(1) == pytest.approx(1)


@every_size
def test_the_numbering_of_a_seats_tokens_makes_no_difference(size):
    positions = Positions.of([outcome.after for outcome in sample(size)])
    renumbered = replace(
        positions, tokens=positions.tokens[:, :, ::-1], turn_start=positions.turn_start[:, :, ::-1]
    )
    network = shipped(master.VERSION, *size)
    assert network.chances(renumbered) == pytest.approx(network.chances(positions), abs=1e-5)


def test_turning_the_board_turns_the_chances():
    turned = [position("4,30/-1,9/56,12/40,0 0 1"), position("40,0/4,30/-1,9/56,12 1 1")]
    chances = shipped(master.VERSION, CLASSIC, 4, 2).chances(Positions.of(turned))
    assert np.roll(chances[0], 1) == pytest.approx(chances[1], abs=1e-5)


def test_a_won_position_is_certain():
    won = Positions.of([position("55,56/56,56 1 0")])
    assert shipped(master.VERSION, CLASSIC, 2, 2).chances(won).tolist() == [[0, 1]]


@pytest.mark.parametrize("version", range(1, master.VERSION + 1))
def test_a_versions_weights_take_under_ten_megabytes(version):
    assert 0 < sum(path.stat().st_size for path in (WEIGHTS / str(version)).glob("*.npz")) < 10_000_000


def test_pickled_weights_are_refused(tmp_path):
    np.savez(tmp_path / "pickled.npz", pairs=np.array([{}]))
    with pytest.raises(ValueError, match="allow_pickle"):
        load(tmp_path / "pickled.npz")
