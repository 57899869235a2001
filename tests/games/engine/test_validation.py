import pytest

from games.engine.house import house_rules
from games.engine.rules import CLASSIC, DUEL
from games.engine.state import from_text
from games.engine.validation import IMPOSSIBLE, MALFORMED, BadPosition, ImpossiblePosition, read_position


def house(seats=2, **options):
    return house_rules(house=options, seats=seats, tokens=2)


CASES = [
    (CLASSIC, "", "not_a_position"),
    (CLASSIC, "4,-1/28,9", "not_a_position"),
    (CLASSIC, "4,,/28,9 0 0", "not_a_position"),
    (CLASSIC, "٤,-1/28,9 0 0", "not_a_position"),
    (CLASSIC, "57,-1/28,9 0 0", "progress"),
    (CLASSIC, "4,-1 0 0", "seat_count"),
    (CLASSIC, "4,-1/28 0 0", "token_count"),
    (CLASSIC, "4,-1/28,9 2 0", "turn"),
    (CLASSIC, "4,-1/28,9 0 3", "sixes"),
    (house(third_six="plays"), "4,-1/28,9 0 1", "sixes"),
    (CLASSIC, "4,-1/28,9 0 0 c0", "captured"),
    (house(), "4,-1/28,9 0 0 c2", "captured"),
    (house(5), "83,-1/1,2/3,4/5,6/7,8 0 0", "progress"),
    (house(5, capture_first=True), "77,-1/1,2/3,4/5,6/7,8 0 0", "column_shut"),
    (house(5), "56,-1/1,2/3,4/5,6/4,8 0 0", "shared_square"),
    (house(), "4,-1/28,9 0 0 t2", "try"),
    (house(tries=3), "4,-1/28,9 0 0 t0", "try"),
    (house(dice=2), "4,-1/28,9 0 0 r63", "not_a_position"),
    (house(dice=2), "4,-1/28,9 0 0 r73 d3", "not_a_position"),
    (house(dice=2), "4,-1/28,9 0 0 r63 d63", "rolled"),
    (house(dice=2), "4,-1/28,9 0 0 r63 d4 m", "roll"),
    (house(dice=2), "4,-1/28,9 0 0 r63 d36", "roll"),
    (house(dice=2), "4,-1/28,9 0 0 r63 d63 m", "roll"),
    (house(dice=2), "4,-1/28,9 0 0 r63 d3 mc", "roll"),
    (house(), "4,-1/28,9 0 0 r63 d63", "roll"),
    (house(dice=2, third_six="takes-back"), "6,-1/28,9 0 1 0,-1/28,9", "turn_start"),
    (CLASSIC, "56,56/28,9 0 0", "already_won"),
    (house(4, teams=True), "1,2/56,56/3,4/56,56 0 0", "already_won"),
    (house(safe="starts"), "8,-1/34,-1 0 0", "shared_square"),
    (house(capture_first=True), "51,-1/28,9 0 0 c1", "column_shut"),
    (house(3, places=True, goal=1), "1,2/56,4/5,6 0 0 f1", "finished_seat"),
    (house(3, places=True), "1,2/56,56/5,6 0 0", "finish_order"),
    (house(3, places=True), "1,2/56,56/5,6 1 0 f1", "finished_in_turn"),
    (CLASSIC, "6,-1/28,9 0 1 0,-1/28,9", "turn_start"),
    (house(third_six="takes-back"), "6,-1/28,9 0 1 0,-1/28,9 b0", "turn_start"),
    (DUEL, "7,-1,-1,-1/-1,-1,-1,-1 0 1 0,-1,-1,-1/-1,-1,-1,-1", "turn_start"),
]


@pytest.mark.parametrize(("rules", "text", "reason"), CASES)
def test_a_bad_position_has_its_reason(rules, text, reason):
    with pytest.raises(BadPosition) as raised:
        read_position(rules, text, may_be_rolled=reason == "roll")
    assert raised.value.reason == reason
    assert isinstance(raised.value, ImpossiblePosition) == (reason in IMPOSSIBLE)


def test_every_reason_has_a_case():
    assert {reason for *_, reason in CASES} == {*MALFORMED, *IMPOSSIBLE}


def test_letter_case_and_spaces_make_no_difference():
    assert read_position(house(), " 4, -1 / 28,9  0 0 C1\n") == from_text(house(), "4,-1/28,9 0 0 c1")


def test_a_game_that_is_over_cannot_have_two_winners():
    assert read_position(CLASSIC, "56,56/28,9 0 0", may_be_over=True).winner == 0
    with pytest.raises(ImpossiblePosition, match="seat 1 has already won"):
        read_position(CLASSIC, "56,56/56,56 0 0", may_be_over=True)
