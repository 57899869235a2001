"""What holds under any of the sixteen options, with two to six seats."""

from dataclasses import replace
from functools import cache

import pytest

from games.engine import dice, verify
from games.engine.house import OPTIONS, is_extended, rules_of, to_options
from games.engine.plans import only_plan
from games.engine.record import replay, to_json
from games.engine.state import from_text, to_text
from games.engine.turns import play, with_die
from games.engine.validation import read_position
from tests.games.engine.playouts import EXTENDED_SIZES, playout, read_back, record_of

SEED = bytes(range(32))

any_options = pytest.mark.parametrize("size", EXTENDED_SIZES)


@cache
def game(size):
    return playout(*size, SEED)


def test_the_games_draw_on_every_value_of_every_option_and_every_number_of_seats():
    assert {seats for _, seats, _ in EXTENDED_SIZES} == {2, 3, 4, 5, 6}
    for name, values in OPTIONS.items():
        assert {getattr(rules, name) for rules, _, _ in EXTENDED_SIZES} == set(values)


@any_options
def test_a_game_ends_with_the_places_that_its_rules_give(size):
    rules, seats, _ = size
    end = game(size)[-1].after
    assert end.tokens[end.winner].count(82 if seats > 4 else 56) == rules.goal
    expected = [1, 1, 2, 2] if rules.teams else range(1, seats + 1) if rules.places or seats == 2 else [1]
    assert sorted(filter(None, end.places)) == list(expected)


@any_options
def test_a_record_survives_json_and_replays_with_its_seed_or_without(size):
    rules, seats, tokens = size
    data = to_json(record_of(game(size), SEED))
    assert (data["format"], len(data["house"])) == ((4, 16) if is_extended(rules) else (2, 12))
    record = read_back(data)
    assert record.rules == rules == rules_of(rules.kind, to_options(rules), seats, tokens)
    verify.check(record)
    assert list(replay(record, verify.seeded_rolls(record, SEED))) == game(size)
    for guessed, real in zip(replay(record), game(size), strict=True):
        assert guessed.after.with_roll(None) == real.after.with_roll(None)


@any_options
def test_a_record_may_stop_after_any_step(size):
    whole = replace(record_of(game(size), SEED), winner=None, ending=None)
    for count in range(1, min(12, len(whole.steps))):
        for seed in whole.seed, None:
            verify.check(replace(whole, steps=whole.steps[:count], seed=seed))


@any_options
def test_every_position_survives_its_notation_and_is_found_possible(size):
    for outcome in game(size)[:: 1 + len(game(size)) // 150]:
        for state in outcome.before, outcome.after:
            assert read_position(size[0], to_text(state), may_be_over=True, may_be_rolled=True) == state
            assert len(to_text(state)) <= 200
        assert play(from_text(size[0], to_text(outcome.before)), outcome.die, outcome.token) == outcome


@any_options
def test_each_seat_gets_its_own_dice_in_order_whatever_the_moves(size):
    for seat in range(size[1]):
        rolled = [die for step in game(size) if step.seat == seat and step.starts_roll for die in step.dice]
        assert rolled == [dice.seat_roll(SEED, seat, number) for number in range(len(rolled))]


@any_options
def test_where_every_order_gives_one_position_a_random_mover_reaches_it(size):
    outcomes = game(size)
    for number, outcome in enumerate(outcomes[:150]):
        if plan := only_plan(with_die(outcome.before, outcome.die)):
            reached = next(step.after for step in outcomes[number:] if step.ends_roll)
            planned = plan[-1].after
            assert list(map(sorted, planned.tokens)) == list(map(sorted, reached.tokens))
            assert replace(planned, tokens=reached.tokens) == reached
