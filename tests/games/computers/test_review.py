import json
import statistics
from dataclasses import replace

import pytest

from games.computers.habits import ranked
from games.computers.levels import choose, choose_move, master_error, move_chances
from games.computers.master import grading
from games.computers.master.search import deepen
from games.computers.review import WEIGHTS_VERSION, accuracy, review, skill
from games.engine.house import house_rules
from games.engine.plans import by_roll, is_real_choice
from games.engine.record import BadRecord, Record, RecordStep
from games.engine.rules import CLASSIC, DUEL
from games.engine.turns import FACES, choices, movable, next_steps, play, with_die
from games.engine.verify import seeded_rolls
from tests.games.computers.samples import every_size, some_extended_sizes
from tests.games.engine.playouts import playout, record_of
from training.evaluation.engine_games import records
from training.evaluation.matches import Size
from training.evaluation.reviews import blamed_on_choices, calibration, player_figures

SEED = bytes(32)


@pytest.fixture(scope="module")
def outcomes():
    return playout(CLASSIC, 2, 4, SEED)


@pytest.fixture(scope="module")
def record(outcomes):
    return record_of(outcomes, SEED)


@every_size
def test_a_review_is_json_with_a_step_for_each_roll_and_ends_certain(size):
    outcomes = playout(*size, SEED)
    reviewed = review(record_of(outcomes, SEED))
    assert json.loads(json.dumps(reviewed, allow_nan=False)) == reviewed
    assert len(reviewed["seats"]) == len(reviewed["start"]) == size[1]
    assert reviewed["steps"][-1]["chances"][outcomes[-1].seat] == 1
    for outcome, step in zip(outcomes, reviewed["steps"], strict=True):
        assert sum(step["chances"]) == pytest.approx(1, abs=1e-5)
        if len(choices(outcome.before, outcome.die)) > 1:
            assert step["best"] in movable(outcome.before, outcome.die)
            assert step["loss"] >= 0
        else:
            assert step["best"] is step["loss"] is None
    for seat, end in zip(reviewed["seats"], reviewed["steps"][-1]["chances"], strict=True):
        assert seat["start"] + seat["by_dice"] + seat["by_choices"] == pytest.approx(end, abs=1e-5)
    winner = reviewed["seats"][outcomes[-1].seat]
    assert reviewed["verdict"] == ("dice" if winner["by_dice"] > winner["by_choices"] else "choices")


def test_the_best_move_and_the_loss_are_the_masters(outcomes, record):
    for outcome, step in zip(outcomes, review(record)["steps"], strict=True):
        if step["best"] is not None:
            state, die = with_die(outcome.before, outcome.die), outcome.die
            chances = move_chances(state)
            best = chances[die, choose("master", state, die)]
            if best - chances[die, outcome.token] <= master_error(state):
                assert chances[die, step["best"]] == pytest.approx(best, abs=1e-5)
                assert step["chances"][outcome.seat] == pytest.approx(chances[die, outcome.token], abs=1e-5)
                assert step["loss"] == pytest.approx(best - chances[die, outcome.token], abs=1e-5)
            else:
                # It has been searched again, further.
                assert step["loss"] == pytest.approx(best - chances[die, outcome.token], abs=0.005, rel=0.1)


def test_a_move_is_no_mistake_if_a_deeper_search_finds_it_as_good(record, monkeypatch):
    def finds_them_equal(*arguments):
        moves = deepen(*arguments)
        return replace(moves, chances=moves.chances[::2].repeat(2, 0))

    assert review(record)["mistakes"]
    monkeypatch.setattr(grading, "deepen", finds_them_equal)
    assert len(review(record)["mistakes"]) == 0


@some_extended_sizes
def test_with_any_rules_each_roll_is_one_choice_and_the_figures_add_up(size):
    outcomes = playout(*size, SEED)[:150]
    record = record_of(outcomes, SEED)
    dice = list(seeded_rolls(record, SEED))
    reviewed = review(record, dice=dice)
    assert len(reviewed["steps"]) == len(outcomes)
    firsts = [steps[0] for steps in by_roll(outcomes) if steps[0].seat == 0]
    own, end = reviewed["seats"][0], reviewed["steps"][-1]["chances"][0]
    assert own["choices"] == sum(is_real_choice(with_die(step.before, step.die)) for step in firsts) > 0
    assert own["start"] + own["by_dice"] + own["by_choices"] == pytest.approx(end, abs=1e-5)
    assert own["lost"] == pytest.approx(own["mean_loss"] * own["choices"], abs=1e-4)
    assert skill(record, 0, (), WEIGHTS_VERSION, dice) == pytest.approx(
        {name: own[name] for name in skill(record, 0, range(150), WEIGHTS_VERSION)}, abs=1e-4
    )


def test_a_die_whose_partner_is_unknown_is_not_graded():
    outcomes = playout(house_rules("two-dice", seats=2), 2, 4, SEED)
    stop = next(n for n, step in enumerate(outcomes) if step.starts_roll and len(next_steps(step.before)) > 3)
    record = record_of(outcomes[: stop + 1], SEED)
    assert review(record, dice=list(seeded_rolls(record, SEED)))["steps"][-1]["best"] is not None
    assert review(record)["steps"][-1]["best"] is None


def test_a_seats_figures_follow_from_its_steps(record):
    reviewed = review(record)
    for seat, figures in enumerate(reviewed["seats"]):
        pairs = zip(record.steps, reviewed["steps"], strict=True)
        own = [(step, grade) for step, grade in pairs if step.seat == seat and grade["best"] is not None]
        assert figures["choices"] == len(own)
        assert figures["agreed"] == sum(step.token == grade["best"] for step, grade in own)
        assert figures["mean_loss"] == pytest.approx(statistics.mean(g["loss"] for _, g in own), abs=1e-6)
        assert figures["accuracy"] == accuracy(figures["mean_loss"])


def test_with_two_seats_the_choices_give_the_rivals_losses_less_ones_own(record):
    reviewed = review(record)
    pairs = list(zip(record.steps, reviewed["steps"], strict=True))
    lost = [sum(grade["loss"] or 0 for step, grade in pairs if step.seat == seat) for seat in (0, 1)]
    assert [seat["lost"] for seat in reviewed["seats"]] == pytest.approx(lost, abs=1e-5)
    assert [seat["by_choices"] for seat in reviewed["seats"]] == pytest.approx(
        [lost[1] - lost[0], lost[0] - lost[1]], abs=1e-4
    )
    assert min(lost) > 0.05


def test_a_mistake_has_the_chance_of_every_move(outcomes, record):
    reviewed = review(record, weights=1)
    assert any(len(set(each["chances"]) - {None}) > 2 for each in reviewed["mistakes"])
    for mistake in reviewed["mistakes"]:
        outcome = outcomes[mistake["step"]]
        chances = {token: chance for token, chance in enumerate(mistake["chances"]) if chance is not None}
        expected = move_chances(with_die(outcome.before, outcome.die), 1)
        assert chances == pytest.approx({move.token: chance for move, chance in expected.items()}, abs=1e-5)


def test_the_verdict_names_the_choices_of_a_careless_loser_and_not_of_the_master():
    size = Size(CLASSIC, 2, 4)
    assert blamed_on_choices("random", size, 2) > blamed_on_choices("master", size, 2) == 0


def test_a_player_who_never_captures_is_told_so():
    size = Size(CLASSIC, 2, 4)

    def never_captures(state):
        usual = choose_move("standard", state)
        harmless = [move for move in next_steps(state) if not play(state, *move).captured]
        return harmless[0] if harmless and usual not in harmless else usual

    mistakes = (
        (str(number), mistake)
        for number, game in enumerate(records(size, [never_captures, "standard"], games=8, seed=1))
        for mistake in review(game)["mistakes"]
        if mistake["seat"] == number % 2
    )
    assert ranked(mistakes)[0].kind == "misses_capture"


def test_accuracy_halves_with_each_point_lost_a_choice():
    assert [accuracy(loss) for loss in (0, 0.01, 0.02, 1)] == [100, 50, 25, 0]


def test_moves_that_the_clock_played_are_shown_but_do_not_count(record):
    whole = review(record)
    by_clock = review(record, ungraded=[n for n, step in enumerate(record.steps) if step.seat == 0])
    assert by_clock["steps"] == whole["steps"]
    assert by_clock["seats"] == [
        whole["seats"][0] | {"accuracy": None, "choices": 0, "agreed": 0, "mean_loss": None},
        whole["seats"][1],
    ]
    assert (
        by_clock["mistakes"] == [each for each in whole["mistakes"] if each["seat"] == 1] != whole["mistakes"]
    )


def test_a_game_given_up_before_any_roll_has_a_review():
    reviewed = review(Record(DUEL, ("red", "violet"), 4, (), winner=1, ending="resigned"))
    assert reviewed["steps"] == []
    assert reviewed["start"] == pytest.approx([0.5, 0.5], abs=0.03)
    assert [(seat["accuracy"], seat["luck"]) for seat in reviewed["seats"]] == [(None, 0), (None, 0)]


def test_a_resigned_game_keeps_the_chances_of_its_last_position(record):
    resigned = review(replace(record, steps=record.steps[:70], winner=1, ending="resigned"))
    assert resigned["steps"][-1]["chances"] == pytest.approx(review(record)["steps"][69]["chances"], abs=1e-5)


def test_unknown_weights_are_refused(record):
    for steps in record.steps, ():
        with pytest.raises(ValueError, match="no weights"):
            review(replace(record, steps=steps), weights=WEIGHTS_VERSION + 1)


def test_a_record_that_breaks_the_rules_is_refused(record):
    with pytest.raises(BadRecord):
        review(replace(record, steps=(RecordStep(0, 3, 0),)))


def test_luck_averages_zero_over_the_faces_whatever_is_played(outcomes, record):
    number = next(n for n, outcome in enumerate(outcomes) if len(choices(outcome.before, 3)) > 1)
    state = outcomes[number].before

    def luck(*more):
        return review(replace(record, steps=record.steps[:number] + more))["seats"][state.turn]["luck"]

    by_face = [
        [luck(RecordStep(state.turn, die, token)) for token in choices(state, die) or [None]] for die in FACES
    ]
    assert all(len(set(lucks)) == 1 for lucks in by_face)
    assert len({lucks[0] for lucks in by_face}) > 1
    assert statistics.mean(lucks[0] for lucks in by_face) == pytest.approx(luck(), abs=1e-5)


def test_mean_luck_is_near_zero_for_good_and_bad_players_alike():
    for own in player_figures(Size(CLASSIC, 2, 2), ["master", "random"], 200).values():
        assert statistics.stdev(own.luck) > 0.1
        assert abs(statistics.mean(own.luck)) < 0.07


def test_accuracy_puts_the_levels_in_order():
    by_name = player_figures(Size(CLASSIC, 2, 4), ["master", "standard"], 12)
    by_name |= player_figures(Size(CLASSIC, 2, 4), ["easy", "random"], 12)
    master, standard, easy, random = (statistics.mean(own.accuracy) for own in by_name.values())
    assert 100 == master > standard > easy > random


@pytest.mark.parametrize("size", [Size(CLASSIC, 2, 4), Size(DUEL, 2, 4), Size(CLASSIC, 4, 2)])
def test_positions_are_won_about_as_often_as_they_are_rated(size):
    bands = calibration(size, games=1000)
    for tenth in (10, 30, 50, 70, 90):
        assert bands[tenth].won == pytest.approx(bands[tenth].rated, abs=0.05)
