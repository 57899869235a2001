"""Other programs import games.engine. The digests here were made by release 0.1.0, and never change."""

import hashlib
import random
from dataclasses import fields, replace

import pytest

from games.engine import board, dice, record, routes, rules, state, turns, verify
from games.engine.rules import CLASSIC, DUEL, Rules
from tests.games.engine.playouts import read_back

SEED = bytes(range(32))


def digest(values):
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def landing(progress, die):
    return (None, *routes.route_from(CLASSIC, progress, die))[-1]


def test_the_constants_and_plain_functions_give_what_they_gave():
    progresses = range(board.YARD, board.HOME + 1)
    values = [
        (
            board.TRACK_SQUARES,
            board.SQUARES_A_CORNER,
            board.YARD,
            board.START,
            board.LAST_ON_TRACK,
            board.HOME,
        ),
        [sorted(squares) for squares in (board.START_SQUARES, board.STAR_SQUARES, board.SAFE_SQUARES)],
        (board.CORNERS, dice.SEED_BYTES, record.FORMAT, record.ENDINGS, turns.FACES, verify.MAX_BYTES),
        (list(rules.RULES), state.Tokens),
        [board.square(corner, progress) for corner in range(4) for progress in progresses],
        [(board.is_exposed(progress), board.distance_left((progress, 3))) for progress in progresses],
        [landing(progress, die) for progress in progresses for die in turns.FACES],
        (dice.commitment(SEED), dice.face(SEED), [dice.roll(SEED, number) for number in range(50)]),
        [issubclass(error, ValueError) for error in (record.BadRecord, turns.IllegalMove)],
    ]
    assert digest(values) == "398f804e7d44f70c"


@pytest.mark.parametrize(
    ("value", "released"),
    [
        (state.State, "rules tokens turn sixes turn_start"),
        (turns.Outcome, "before die token after captured"),
        (record.RecordStep, "seat die token"),
        (record.Record, "rules colours tokens steps winner ending commitment seed"),
    ],
)
def test_the_released_fields_come_first_and_in_their_order(value, released):
    assert [field.name for field in fields(value)][: len(released.split())] == released.split()


@pytest.mark.parametrize(
    ("played", "seats", "tokens", "released"),
    [
        (CLASSIC, 2, 4, "769e71f4e926a408"),
        (CLASSIC, 3, 2, "4b848735c4f44525"),
        (CLASSIC, 4, 4, "b529f35341046725"),
        (DUEL, 2, 4, "2283fd852c3e5159"),
        (replace(CLASSIC, stacks="blockade"), 4, 4, "adcb8dbbb6976c6a"),
        (Rules("mine", (3,), (3,), third_six="takes-back"), 3, 3, "42cc021f0a6db4be"),
    ],
)
def test_games_give_the_same_positions_texts_and_records(played, seats, tokens, released):
    rng = random.Random(1)
    values = []
    for _ in range(3):
        at, steps = state.opening(played, seats, tokens), []
        while at.winner is None:
            die = min(int(rng.random() * 7) + 1, 6)
            options = turns.movable(at, die)
            values += [options, turns.choices(at, die), turns.held_up(at, die), turns.is_third_six(at, die)]
            outcome = turns.play(at, die, options[int(rng.random() * len(options))] if options else None)
            at = outcome.after
            assert at == state.State(played, at.tokens, at.turn, at.sixes, at.turn_start)
            assert at == state.from_text(played, state.to_text(at))
            values += [state.to_text(at), at.corners, sorted(turns.blockades(at).items())]
            values += [outcome.captured, outcome.third_six]
            steps.append(record.RecordStep(outcome.seat, outcome.die, outcome.token))
        game = record.Record(played, tuple("abcd"[:seats]), tokens, tuple(steps), at.winner, "home")
        verify.check(game)
        assert list(record.replay(game))[-1].after == at
        if played in (CLASSIC, DUEL):
            assert read_back(record.to_json(game)) == game
            values.append(record.to_json(game))
    assert digest(values) == released
