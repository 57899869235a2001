import io
import json
import os
import select
import subprocess
import sys
from pathlib import Path

import pytest

from games.computers.advice import MAX_LINE_BYTES, answers, read_question, to_line
from games.computers.levels import LEVELS, choose, choose_move, move_chances
from games.engine.house import PRESETS, house_rules
from games.engine.turns import movable, with_die
from tests.games.computers.samples import every_size, position, sample
from tests.games.engine.playouts import EXTENDED_SIZES, HOUSE_SIZES, playout

QUESTION = {"rules": "classic", "tokens": [[4, -1], [28, 9]], "turn": 0, "sixes": 0, "die": 6}
DUEL = {"rules": "duel", "tokens": [[20, 5, 56, 56], [-1, 56, 56, 56]], "sixes": 1}
TWO_DICE = {"rules": "house", "house": {"dice": 2}}
HOUSE = {"rules": "house", "house": {"capture_first": True}}


def line(**changes):
    return json.dumps(QUESTION | changes).encode() + b"\n"


def ask(*lines):
    return [json.loads(answer) for answer in answers(io.BytesIO(b"".join(lines)))]


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_answers_with_its_move_and_the_masters_chances(level):
    answer, masters = ask(line(level=level), line(level="master"))
    assert answer == {"token": choose(level, position("4,-1/28,9 0 0"), 6), "chances": masters["chances"]}
    assert list(answer["chances"]) == ["0", "1"]


@every_size
def test_every_position_of_a_real_game_is_answered(size):
    for outcome in sample(size)[::7]:
        at, die = outcome.before, outcome.die
        fields = {"tokens": at.tokens, "turn": at.turn, "sixes": at.sixes, "turn_start": at.turn_start}
        [answer] = ask(line(rules=at.rules.name, die=die, **fields))
        assert answer["token"] == choose("standard", at, die)
        assert tuple(map(int, answer["chances"])) == movable(at, die)


def test_with_no_legal_move_the_token_is_null():
    assert ask(line(sixes=2), line(tokens=[[-1, 55], [0, 0]], die=2)) == [{"token": None, "chances": {}}] * 2


def test_sixes_may_be_left_out():
    short = {name: value for name, value in QUESTION.items() if name != "sixes"}
    assert ask(json.dumps(short).encode()) == ask(line())


def test_a_bom_and_windows_line_ends_are_read():
    assert ask(b"\xef\xbb\xbf" + line().replace(b"\n", b"\r\n"), line()) == ask(line()) * 2


def test_without_turn_start_easy_moves_as_if_the_sixes_had_been_passed():
    tokens = [[17, -1, 34, -1], [10, 46, 56, 56]]
    [answer] = ask(line(rules="duel", tokens=tokens, turn=1, sixes=1, die=2, level="easy"))
    assert answer["token"] == 1


def test_turn_start_counts_in_a_duel():
    told, untold = ask(line(**DUEL, turn_start=[[14, 5, 56, 56], [46, 56, 56, 56]]), line(**DUEL))
    assert told["chances"]["0"] < untold["chances"]["0"]


@pytest.mark.parametrize(
    ("bad", "detail"),
    [
        (b"\n", "empty"),
        (b"{\n", "not JSON"),
        (b"\x00\n", "not JSON"),
        (b"[1]\n", "JSON object"),
        (b"{}\n", "rules is missing"),
        (b"\xff\xfe{}\n", "UTF-8"),
        (b'{"die": 1, "die": 2}\n', "given twice"),
        (line(rules="house", house={"half\ud800": 1}), "no option"),
        (b"[" * 50_000 + b"\n", "nested"),
        (b'{"die": ' + b"9" * 9000 + b"}\n", "enormous"),
        (b" " * MAX_LINE_BYTES + b"\n", "longer"),
        (b" " * (MAX_LINE_BYTES + 1) + b"\n", "longer"),
        (b"x" * (20 * MAX_LINE_BYTES) + b"\n", "longer"),
        (line(rules="chess"), "rules must"),
        (line(rules=["classic"]), "rules must"),
        (line(rules="duel"), "same number of tokens"),
        (line(level="\ud800"), "level must"),
        (line(die=True), "die must"),
        (line(die=7), "die must"),
        (line(die="6"), "die must"),
        (line(die=float("nan")), "die must"),
        (line(die=None), "die is missing"),
        (line(die=[3, 4]), "at most 1"),
        (line(**TWO_DICE, die=[]), "at least one"),
        (line(**TWO_DICE, die=[1, 2, 3]), "at most 2"),
        (line(**TWO_DICE, die=[1, [2]]), "die must"),
        (line(**TWO_DICE, die=[1], roll=[2, 3]), "cannot come from that roll"),
        (line(**TWO_DICE, die=[1], bonus="home"), "cannot come from that roll"),
        (line(**TWO_DICE, **{"try": 2}), "try must"),
        (line(**HOUSE, tokens=[[0, 0]] * 7), "seats must"),
        (line(turn=2), "turn must"),
        (line(turn=-1), "turn must"),
        (line(sixes=3), "sixes must"),
        (line(tokens="4,-1"), "list of progresses"),
        (line(tokens=[]), "seats"),
        (line(tokens=[[0, 0]] * 5), "seats"),
        (line(tokens=[[0, 0], [0, 0, 0, 0]]), "same number"),
        (line(tokens=[[0, True], [0, 0]]), "whole number"),
        (line(tokens=[[0, 57], [0, 0]]), "whole number"),
        (line(tokens=[[0, [0]], [0, 0]]), "whole number"),
        (line(**DUEL, turn_start=[[0, 0], [0, 0]]), "turn_start"),
        (line(**DUEL, turn_start=[]), "turn_start"),
        (line(rules="house"), "house is missing"),
        (line(house={"teams": True}), 'house needs "rules": "house"'),
        (line(preset="blitz"), 'preset needs "rules": "house", not "classic"'),
        (line(rules=None, preset="speedy"), "preset must"),
        (line(rules=None, preset=["blitz"]), "preset must"),
        (line(six=1), 'no field "six"'),
        (line(rules="house", house={"teams": True}), "teams needs four seats"),
        (line(rules="house", house={"wings": 2}), 'no option "wings"'),
        (line(**HOUSE, tokens=[]), "seats must"),
        (line(**HOUSE, tokens=[[0, "a"], [0, 0]]), "whole number"),
        (line(**HOUSE, captured=[1, 0]), "captured must"),
        (line(**HOUSE, captured=[True]), "captured must"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_gets_an_error_and_the_next_is_answered(bad, detail):
    error, answer = ask(bad, line())
    assert error["code"] == "malformed"
    assert detail in error["detail"]
    assert [answer] == ask(line())


@pytest.mark.parametrize(
    ("changes", "detail"),
    [
        ({"tokens": [[30, -1], [4, -1]]}, "share square 30"),
        ({"tokens": [[4, -1], [56, 56]]}, "seat 1 has already won"),
        (HOUSE | {"tokens": [[51, -1], [4, -1]], "captured": [False, True]}, "has not captured"),
        (DUEL | {"turn_start": [[13, 5, 56, 56], [-1, 56, 56, 56]]}, "cannot follow"),
        (DUEL | {"turn_start": [[50, 56, 56, 56], [-1, 56, 56, 56]], "sixes": 2}, "cannot follow"),
    ],
)
def test_an_impossible_position_is_refused(changes, detail):
    [error] = ask(line(**changes))
    assert error["code"] == "impossible_position"
    assert detail in error["detail"]


@pytest.mark.parametrize("size", HOUSE_SIZES)
def test_a_house_games_positions_are_answered_with_the_masters_chances(size):
    for outcome in sample(size, 1)[::25]:
        at, die = outcome.before, outcome.die
        # A line does not say whether a third 6 would take back a seat's first capture.
        at = read_question(to_line(at, die)).state
        chances = {str(move.token): chance for move, chance in move_chances(with_die(at, die)).items()}
        for level in "standard", "master":
            [answer] = ask(json.dumps(to_line(at, die) | {"level": level}).encode())
            assert answer == {"token": choose(level, at, die), "chances": pytest.approx(chances, abs=1e-6)}


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("rules", [None, "house"])
def test_a_preset_is_honoured_with_options_laid_over_it(preset, rules):
    asked = QUESTION | {"rules": rules, "preset": preset, "tokens": [[4, 9]] * 4}
    for house in (None, {"safe": "starts"}):
        wanted = house_rules(preset, house, seats=4, tokens=2)
        assert read_question(asked | {"house": house}).state.rules == wanted


def test_a_list_of_dice_gets_the_die_beside_the_token_and_in_the_chances():
    plain, listed = ask(line(level="master"), line(level="master", die=[6]))
    chances = {f"6:{token}": chance for token, chance in plain["chances"].items()}
    assert listed == {"token": plain["token"], "die": 6, "chances": chances}


def test_two_dice_are_answered_with_the_die_to_play_first_and_a_chance_for_each_move():
    asked = TWO_DICE | {"tokens": [[1, -1], [30, -1]]}
    both, left, none = ask(
        line(**asked, die=[2, 3]),
        line(**asked, die=[6], sixes=2),
        line(**asked, die=[6, 6], sixes=2),
    )
    assert (both["token"], both["die"], sorted(both["chances"])) == (0, 3, ["2:0", "3:0"])
    assert (left["token"] is None, none["token"] is None) == (False, True)


@pytest.mark.parametrize("changes", [TWO_DICE, HOUSE | {"tokens": [[0, 0]] * 5}])
def test_the_master_answers_with_its_best_chance_under_two_dice_and_on_six_arms(changes):
    [answer] = ask(line(**changes | {"level": "master", "die": [6, 3] if changes is TWO_DICE else [6]}))
    assert answer["chances"][f"{answer['die']}:{answer['token']}"] == max(answer["chances"].values())


@pytest.mark.parametrize("size", EXTENDED_SIZES)
def test_a_position_under_any_rules_is_answered_with_the_move_of_the_game(size):
    outcomes = playout(*size, bytes(32))[:200]
    for outcome in outcomes[::11] + [step for step in outcomes if step.before.turn_start][:6]:
        at = with_die(outcome.before, outcome.die)
        [answer] = ask(json.dumps(to_line(at, outcome.die)).encode())
        assert (answer["die"], answer["token"]) == choose_move("standard", at)


def test_a_seat_in_its_home_column_is_taken_to_have_captured():
    assert read_question(QUESTION | HOUSE | {"tokens": [[4, 9], [52, 9]]}).state.captured == {1}


def test_the_capture_that_opened_a_column_may_be_one_that_a_third_six_would_take_back():
    house = {"capture_first": True, "third_six": "takes-back"}
    changes = {"tokens": [[3, 10], [-1, -1]], "turn_start": [[49, 4], [36, -1]], "captured": [True, False]}
    state = read_question(QUESTION | changes | {"rules": "house", "house": house, "sixes": 2}).state
    assert (state.captured, state.captured_before) == ({0}, set())


def test_rivals_may_share_a_safe_square():
    assert ask(line(tokens=[[34, 56], [8, -1]]))[0]["token"] == 0


def test_the_command_answers_each_line_before_the_next_is_sent(tmp_path):
    environment = os.environ | {"LUDO_DATA_DIR": str(tmp_path)}
    for name in ("DJANGO_SETTINGS_MODULE", "PYTHONUNBUFFERED"):
        environment.pop(name, None)
    command = [sys.executable, Path(__file__).parents[3] / "manage.py", "advise"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as advise:
        for question in (line(), b"\xff\n", line(level="master")):
            advise.stdin.write(question)
            advise.stdin.flush()
            assert select.select([advise.stdout], [], [], 60)[0], "no answer"
            assert [json.loads(advise.stdout.readline())] == ask(question)
        assert advise.communicate() == (b"", None)
    assert advise.returncode == 0
