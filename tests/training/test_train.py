import numpy as np
import pytest

from games.computers.master import files
from games.computers.master.general import INPUTS, inputs
from games.computers.master.positions import Positions
from games.computers.master.search import rate_positions
from games.engine.house import house_rules
from games.engine.state import opening
from tests.games.computers.samples import between_rolls, some_house_sizes
from training import rule_sets, train
from training.first_weights import first_weights
from training.run import Plan, TrainingRun


def test_random_games_teach_every_input():
    rng = np.random.default_rng(0)
    games = [rule_sets.random_game(seats, rng) for seats in range(2, 7) for _ in range(150)]
    taught = np.concatenate([inputs(game.rules, len(game.tokens), len(game.tokens[0])) for game in games])
    assert np.bincount(taught, minlength=len(INPUTS)).min() >= 5


@some_house_sizes
def test_training_starts_with_the_earlier_networks_chances(size):
    earlier, positions = files.load_general(train.EARLIER), Positions.of(between_rolls(size, 1))
    first = first_weights(earlier, Plan((size[1],), 2, 0, 0), np.random.default_rng(0))
    expected = earlier.network(*size).chances(positions)
    assert first.network(*size).chances(positions) == pytest.approx(expected, abs=1e-4)


def test_a_few_rounds_of_self_play_teach_a_new_rule(monkeypatch):
    size, rng = (house_rules("two-dice", seats=2, tokens=2), 2, 2), np.random.default_rng(0)
    monkeypatch.setattr(rule_sets, "named_or_random_game", lambda *_: opening(*size))
    plan, positions = Plan((2,), 2, 10, 3e-3), Positions.of(between_rolls(size))
    run = TrainingRun(plan, first_weights(files.load_general(train.EARLIER), plan, rng), rng)

    def disagreement_with_its_own_search():
        network = run.learner.general.network(*size)
        return np.abs(network.chances(positions) - rate_positions(network, positions, 1)).mean()

    before = disagreement_with_its_own_search()
    for _ in range(plan.rounds):
        run.next_round()
    assert disagreement_with_its_own_search() < 0.8 * before


def test_the_seed_decides_the_weights_even_if_the_run_is_stopped(tmp_path, monkeypatch, capsys):
    def made(folder, seed="1"):
        train.main([str(tmp_path / folder), "general-two-seats", "--rounds", "2", "--seed", seed])
        return (tmp_path / folder / "general-two-seats.npz").read_bytes()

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


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["chess"], "no such network"), (["--rounds", "0"], "round")],
)
def test_a_run_that_cannot_work_stops_at_once(tmp_path, capsys, arguments, message):
    with pytest.raises(SystemExit):
        train.main([str(tmp_path), *arguments])
    assert message in capsys.readouterr().err.splitlines()[-1]
