import math
from statistics import fmean

import pytest

from games.computers import levels, master
from games.computers.review import review
from games.engine.house import house_rules
from games.engine.plans import by_roll, is_real_choice
from games.engine.record import replay
from games.engine.rules import CLASSIC, DUEL
from games.engine.turns import with_die
from skill import judging, rule_sets, scale
from skill.rule_sets import ONE_OPPONENT
from training.evaluation import engine_games
from training.evaluation.matches import Size
from training.rating import measuring

SCALE = scale.shipped()


def game_at(rating, rules=ONE_OPPONENT, share=1.0):
    """This share of a game that is played just as well as that."""
    factor, length, _error = SCALE.rules[rules]
    lost, stake = (
        factor * share * length * each for each in ((SCALE.top - rating) / SCALE.slope, SCALE.stake)
    )
    return rules, scale.Choices(1, lost, stake, stake, share * length)


def after(games):
    return list(SCALE.estimates(games))[-1]


def test_the_shipped_fit_is_of_this_master_and_of_rules_that_have_names():
    assert SCALE.weights == master.VERSION
    assert {ONE_OPPONENT, "duel-2x4", "classic-4x4", "classic-4x2"} <= {*SCALE.rules} <= {*rule_sets.named()}


def test_simulated_players_are_rated_within_their_margin_of_the_ladders_rating():
    cast = dict.fromkeys(["standard", "turtle"])
    for name, games in measuring.judged(ONE_OPPONENT, [list(cast)], cast, 20, seed=31).items():
        found = after((ONE_OPPONENT, each.choices) for each in games)
        assert abs(found.rating - levels.RATINGS[name]) < scale.MARGIN * found.deviation < 110


@pytest.mark.parametrize("rules", SCALE.rules)
def test_the_same_play_gets_the_same_rating_under_any_rules_and_no_narrower_margin(rules):
    own, classic = (after([game_at(1550, each)] * 10) for each in (rules, ONE_OPPONENT))
    assert own.rating == pytest.approx(classic.rating)
    assert own.deviation >= classic.deviation


def test_the_margin_narrows_with_play_but_never_closes():
    deviations = [each.deviation for each in SCALE.estimates([game_at(1400)] * 300)]
    assert deviations == sorted(deviations, reverse=True)
    assert deviations[0] > 2 * deviations[-1] > 40


def test_a_rating_follows_a_player_who_improves():
    assert after([game_at(1250)] * 200 + [game_at(1550)] * 45).rating > 1500


def test_a_few_perfect_moves_prove_little_and_do_not_push_out_whole_games():
    moment = game_at(SCALE.top, share=0.02)
    assert after([moment]).rating < scale.PRIOR + 20
    assert after([moment]).deviation > 130
    assert after([game_at(1200)] * 10 + [moment] * 20).rating < 1240


def test_house_rules_that_come_to_a_named_set_have_its_name():
    duel = {"stacks": "blockade", "third_six": "takes-back"}
    assert rule_sets.name_of(house_rules(house=duel, seats=2), 2, 4) == rule_sets.name_of(DUEL, 2, 4)
    assert rule_sets.name_of(house_rules(house={"places": True}, seats=2), 2, 4) == ONE_OPPONENT
    assert rule_sets.name_of(house_rules(house=duel, seats=3), 3, 4) is None
    assert all(rule_sets.name_of(*each) == name for name, each in rule_sets.named().items())


def own_steps(record, seat=0):
    return {number for number, step in enumerate(record.steps) if step.seat == seat}


def test_a_game_is_judged_much_as_its_review_judges_it():
    (record,) = engine_games.records(Size(CLASSIC, 2, 4), ["random", "standard"], 1, seed=4)
    judged, reviewed = judging.judge(record, own_steps(record), SCALE.weights), review(record)["seats"][0]
    assert judged.choices == reviewed["choices"] > 5
    assert judged.lost == pytest.approx(reviewed["lost"], rel=0.15)


@pytest.mark.parametrize("name", ["two-dice-2x4", "three-tries-2x4", "teams-4x4", "family-3x4", "party-6x3"])
def test_every_real_choice_is_judged_under_these_rules(name):
    (record,) = engine_games.records(size := Size(*rule_sets.named()[name]), ["random"] * size.seats, 1, 1)
    whole = [each[0] for each in by_roll(replay(record)) if len(each) == record.rules.dice]
    real = sum(step.seat == 0 and is_real_choice(with_die(step.before, step.die)) for step in whole)
    judged = judging.judge(record, own_steps(record), SCALE.weights)
    assert judged.choices == real > 0
    assert all(0 < each < math.inf for each in judged)


def test_a_random_mover_loses_the_stake_and_the_dice_bring_the_usual_stake():
    games = measuring.judged("classic-2x2", [["random"] * 2], {"random": None}, 150, seed=32)["random"]
    _, lost, stake, usual, _ = map(fmean, zip(*(each.choices for each in games), strict=True))
    assert (lost / stake, stake / usual) == pytest.approx((1, 1), abs=0.12)
