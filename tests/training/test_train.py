import numpy as np
import pytest

from benchmarks.matches import Size, player, searching, wins
from games.engine.rules import CLASSIC
from tests.games.engine.playouts import SIZES
from training.train import RUNS, TrainingRun, main, train


def test_there_is_a_training_run_for_every_size_of_game():
    assert {(run.rules, run.seats, run.tokens) for run in RUNS.values()} == set(SIZES)


def test_a_few_rounds_of_self_play_beat_a_random_mover():
    size = Size(CLASSIC, 2, 2)
    network = train(TrainingRun(CLASSIC, 2, 2, rounds=20, rate=3e-3), np.random.default_rng(0))
    assert wins(size, searching(network, depth=0), player("random", size), 1000, seed=0) > 600


def test_the_seed_decides_the_weights(tmp_path):
    def made(folder, seed):
        main([str(tmp_path / folder), "classic-4x2", "classic-3x2", "--rounds", "1", "--seed", seed])
        return (tmp_path / folder / "classic-3x2.npz").read_bytes()

    assert made("one", "1") == made("again", "1") != made("other", "2")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["chess"], "no such network"), (["duel-2x4"], "starts from classic-2x4"), (["--rounds", "0"], "round")],
)
def test_a_run_that_cannot_work_stops_at_once(tmp_path, capsys, arguments, message):
    with pytest.raises(SystemExit):
        main([str(tmp_path), *arguments])
    assert message in capsys.readouterr().err.splitlines()[-1]
