import hashlib

import pytest

from games.engine import dice
from games.engine.rules import CLASSIC, DUEL
from games.engine.state import from_text, opening
from games.engine.turns import FACES, IllegalMove, choices, held_up, movable, play


@pytest.mark.parametrize("rules", [CLASSIC, DUEL], ids=lambda rules: rules.name)
@pytest.mark.parametrize("progress", range(51, 57))
@pytest.mark.parametrize("die", FACES)
def test_every_column_square_with_every_die_moves_exactly_or_not_at_all(rules, progress, die):
    state = from_text(rules, f"{progress},-1,-1,-1/-1,-1,-1,-1 0 0")
    assert (0 in movable(state, die)) == (progress + die <= 56)
    if progress + die <= 56:
        assert play(state, die, 0).after.tokens[0][0] == progress + die


def test_tokens_on_one_spot_are_one_choice():
    assert choices(from_text(CLASSIC, "7,-1,7,-1/-1,-1,-1,-1 0 0"), 6) == (0, 1)


def test_a_blockade_holds_up_only_the_tokens_that_would_reach_it():
    assert held_up(from_text(DUEL, "1,20,-1,55/30,30,-1,-1 0 0"), 5) == (0,)


@pytest.mark.parametrize("turn", [0, 1])
def test_a_blockade_that_shares_a_star_with_your_own_still_holds_you_up(turn):
    seats = ["8,8,6,-1", "34,34,-1,-1"]
    state = from_text(DUEL, f"{seats[turn]}/{seats[1 - turn]} {turn} 0")
    assert movable(state, 3) == (0, 1)


@pytest.mark.parametrize(
    ("position", "die", "token"),
    [
        ("4,-1/-1,-1 0 0", 3, None),
        ("4,-1/-1,-1 0 0", 3, 1),
        ("4,-1/-1,-1 0 0", 3, -2),
        ("4,-1/-1,-1 0 0", 7, 0),
        ("4,-1/-1,-1 0 2", 6, 0),
        ("56,56/3,-1 0 0", 1, None),
    ],
)
def test_an_illegal_step_is_refused(position, die, token):
    with pytest.raises(IllegalMove):
        play(from_text(CLASSIC, position), die, token)


def test_the_duel_has_only_two_seats():
    with pytest.raises(ValueError, match="3 seats"):
        opening(DUEL, 3, 4)


def test_a_digest_with_no_fair_byte_is_hashed_again():
    digest = bytes([252, 253, 254, 255] * 8)
    again = next(byte for byte in hashlib.sha256(digest).digest() if byte < 252)
    assert dice.face(digest) == again % 6 + 1


def test_each_face_has_as_many_bytes_as_any_other():
    faces = [dice.face(bytes([byte])) for byte in range(252)]
    assert [faces.count(face) for face in FACES] == [42] * 6
