import numpy as np
import pytest

from games.computers.master import files
from games.computers.master.general import INPUTS, inputs
from games.engine.rules import CLASSIC
from games.engine.state import opening
from training import rule_sets, train
from training.evaluation.matches import Size, player, searching, wins
from training.learner import untrained
from training.run import Plan, TrainingRun


def test_random_games_teach_every_input():
    rng = np.random.default_rng(0)
    games = [rule_sets.random_game(rng) for _ in range(500)]
    taught = np.concatenate([inputs(game.rules, len(game.tokens), len(game.tokens[0])) for game in games])
    assert np.bincount(taught, minlength=len(INPUTS)).min() >= 5


def test_a_few_rounds_of_self_play_beat_a_random_mover():
    size, rng = Size(CLASSIC, 2, 2), np.random.default_rng(0)
    run = TrainingRun(Plan(15, 8e-3, opening(CLASSIC, 2, 2)), untrained(rng), rng)
    for _ in range(run.plan.rounds):
        run.next_round()
    network = run.learner.general.network(CLASSIC, 2, 2)
    assert wins(size, searching(network, depth=0), player("random", size), 1000, seed=0) > 600


def test_the_seed_decides_the_weights_even_if_the_run_is_stopped(tmp_path, monkeypatch, capsys):
    def made(folder, seed="1"):
        train.main([str(tmp_path / folder), "general", "--rounds", "2", "--seed", seed])
        return (tmp_path / folder / "general.npz").read_bytes()

    def stop_at_the_second_round(run, next_round=TrainingRun.next_round):
        if run.rounds_done:
            raise KeyboardInterrupt
        return next_round(run)

    with monkeypatch.context() as patch:
        patch.setattr(train, "CHECKPOINT_SECONDS", 0)
        patch.setattr(TrainingRun, "next_round", stop_at_the_second_round)
        with pytest.raises(SystemExit):
            made("stopped")
    assert "goes on from the last checkpoint" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        made("stopped", seed="2")
    assert "is from seed 1" in capsys.readouterr().err
    assert made("stopped") == made("whole") != made("other", seed="2")
    assert "1/2" in capsys.readouterr().err

    train.main([str(tmp_path / "whole"), "classic-2x4", "--rounds", "1"])
    assert len(files.load(tmp_path / "whole" / "classic-2x4.npz").seat_bias) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["chess"], "no such network"), (["duel-2x4"], "starts from classic-2x4"), (["--rounds", "0"], "round")],
)
def test_a_run_that_cannot_work_stops_at_once(tmp_path, capsys, arguments, message):
    with pytest.raises(SystemExit):
        train.main([str(tmp_path), *arguments])
    assert message in capsys.readouterr().err.splitlines()[-1]
