"""What holds in every preset, and under random options."""

import json
from dataclasses import replace
from functools import cache

import pytest

from games.engine import dice, verify
from games.engine.board import HOME, YARD
from games.engine.house import house_rules, rules_of, to_options
from games.engine.record import replay, to_json
from games.engine.rules import FACES
from games.engine.safety import can_be_captured, threats
from games.engine.state import opening, to_text
from games.engine.turns import choices, play
from games.engine.validation import read_position
from tests.games.engine.playouts import HOUSE_SIZES, SIZES, playout, record_of

SEED = bytes(range(32))

any_options = pytest.mark.parametrize("size", HOUSE_SIZES)


@cache
def game(size):
    return playout(*size, SEED)


@any_options
def test_a_game_ends_with_the_places_that_its_rules_give(size):
    rules, seats, _ = size
    end = game(size)[-1].after
    assert end.places[end.winner] == 1
    assert end.tokens[end.winner].count(HOME) == rules.goal
    expected = [1, 1, 2, 2] if rules.teams else range(1, seats + 1) if rules.places or seats == 2 else [1]
    assert sorted(filter(None, end.places)) == list(expected)


@any_options
def test_tokens_are_conserved_and_only_the_moved_and_the_captured_change(size):
    _, seats, tokens = size
    for outcome in game(size):
        assert [len(row) for row in outcome.after.tokens] == [tokens] * seats
        if not outcome.third_six and outcome.finished is None:
            expected = [list(row) for row in outcome.before.tokens]
            if outcome.token is not None:
                expected[outcome.moving][outcome.token] = outcome.route[-1]
            for seat, token in outcome.captured:
                assert outcome.before.are_rivals(outcome.seat, seat)
                expected[seat][token] = YARD
            assert list(map(list, outcome.after.tokens)) == expected


@any_options
def test_a_record_survives_json_and_replays_to_the_same_positions(size):
    data = to_json(record_of(game(size), SEED))
    record = verify.read(json.dumps(data).encode())
    verify.check(record)
    assert (data["format"], data["rules"], data["places"]) == (2, "house", list(game(size)[-1].after.places))
    assert list(replay(record)) == game(size)
    assert to_json(record) == data


@any_options
def test_every_position_survives_its_notation_and_is_found_possible(size):
    for outcome in game(size):
        text = to_text(outcome.after)
        assert read_position(size[0], text, may_be_over=True) == outcome.after
        assert len(text) <= 120


@any_options
def test_rules_survive_being_stored(size):
    rules, seats, tokens = size
    assert rules_of(rules.kind, json.loads(json.dumps(to_options(rules))), seats, tokens) == rules


@any_options
def test_each_seat_gets_the_same_rolls_whatever_the_moves(size):
    for seat in range(size[1]):
        rolls = [outcome.die for outcome in game(size) if outcome.seat == seat]
        assert rolls == [dice.seat_roll(SEED, seat, number) for number in range(len(rolls))]


@any_options
def test_the_threats_within_one_die_are_the_captures_that_can_be_played(size):
    for outcome in game(size)[::10]:
        at = replace(outcome.before, sixes=0, turn_start=None)
        moves = [play(at, die, token) for die in FACES for token in choices(at, die)]
        played = {
            (seat, at.tokens[seat][token], at.tokens[at.moving][move.token])
            for move in moves
            for seat, token in move.captured
        }
        named = {
            (seat, progress, threat.progress)
            for seat, row in enumerate(at.tokens)
            for progress in row
            for threat in threats(at, seat, progress)
            if threat.seat == at.moving and threat.distance <= (0 if threat.progress == YARD else 6)
        }
        assert all(can_be_captured(at, seat, progress) for seat, progress, _ in played)
        # A blockade may stand between a threat and its target.
        assert played <= named if at.rules.stacks == "blockade" else played == named


@pytest.mark.parametrize("size", SIZES)
def test_the_options_of_classic_or_the_duel_give_its_positions_on_the_same_dice(size):
    rules, seats, tokens = size
    at = opening(house_rules(house=to_options(rules, tokens), seats=seats, tokens=tokens), seats, tokens)
    for outcome in playout(*size, SEED):
        at = play(at, outcome.die, outcome.token).after
        assert replace(at, rules=rules, captured=frozenset(), captured_before=frozenset()) == outcome.after
