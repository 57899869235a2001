import json
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from games.engine.house import house_rules
from games.engine.record import Record, RecordStep, to_json
from games.engine.rules import CLASSIC
from games.engine.verify import MAX_BYTES
from tests.games.engine.playouts import house_position, playout, record_of

SEED = bytes(range(32))


@pytest.fixture
def record():
    return to_json(record_of(playout(CLASSIC, 2, 2, SEED), SEED))


@pytest.fixture
def verify(tmp_path, capsys):
    def verify(content):
        file = tmp_path / "record.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        call_command("verify", str(file))
        return capsys.readouterr().out

    return verify


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_holds_after_an_editor_has_saved_it_again(record, verify, encoding):
    text = json.dumps(record, indent="\t", sort_keys=True).replace("\n", "\r\n") + "\r\n"
    assert "Every die comes from the seed" in verify(text.encode(encoding))


def test_of_a_game_with_no_server_dice_only_the_moves_are_checked(record, verify):
    assert "dice were not checked" in verify(record | {"dice": None})


@pytest.mark.parametrize("seed", [{"seed": None}, {}])
def test_a_commitment_with_no_seed_exits_3_unless_the_moves_are_wrong(record, verify, seed):
    record["dice"] = {"commitment": record["dice"]["commitment"], **seed}
    with pytest.raises(CommandError, match="a commitment and no seed") as unchecked:
        verify(record)
    record["steps"].pop()
    with pytest.raises(CommandError) as wrong:
        verify(record)
    assert (unchecked.value.returncode, wrong.value.returncode) == (3, 1)


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda r: r["steps"][0].update(die=4), r"steps\[0\] shows a 4, but the seed gives a 5"),
        (lambda r: r["steps"][0].update(token=0), r"steps\[0\] breaks the rules: token 0 cannot move"),
        (lambda r: r["steps"][1].update(token=None), r"steps\[1\] breaks the rules: the 6 can be played"),
        (lambda r: r["steps"][0].update(seat=1), "it is seat 0's turn"),
        (lambda r: r["steps"][0].update(die=True), r"steps\[0\].die must be"),
        (lambda r: r["steps"][3].pop("seat"), r"steps\[3\].seat is missing"),
        (lambda r: r["steps"].pop(), "no seat has all its tokens home"),
        (lambda r: r.update(winner=1 - r["winner"]), "got home first"),
        (lambda r: r.update(steps=[], ending="void"), "has none"),
        (lambda r: r.update(steps=[], ending="resigned", winner=None), "the other must be the winner"),
        (lambda r: r["dice"].update(seed="00" * 32), "does not match the commitment"),
        (lambda r: r["dice"].update(seed="xyz"), "dice.seed must be 64"),
        (lambda r: r.update(format=2), "format must be 1, not 2"),
        (lambda r: r.update(rules=["classic"]), "rules must be"),
        (lambda r: r.update(colours=["blue"]), "colours names 1 seats"),
        (lambda r: r.update(steps={}), "steps must be a list"),
    ],
)
def test_a_damaged_record_has_its_fault_named(record, verify, damage, fault):
    damage(record)
    with pytest.raises(CommandError, match=fault):
        verify(record)


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b"", "empty"),
        (b'{"format": 1,', "line 1, column 14"),
        (b"[]", "must be a JSON object"),
        (b'{"a": "\xff\xfe\xfd"}', "not text at byte 7"),
        (b'{"format": 1, "format": 1}', "given twice"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (MAX_BYTES + 1), "larger than 4 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_record_has_its_fault_named(verify, content, fault):
    with pytest.raises(CommandError, match=fault):
        verify(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*gone\.json"):
        call_command("verify", str(tmp_path / "gone.json"))


@pytest.fixture
def house_record():
    return to_json(record_of(playout(house_rules("family", seats=3, tokens=2), 3, 2, SEED), SEED))


def test_a_house_record_holds(house_record, verify):
    assert "follow the house rules.\nEvery die comes from the seed" in verify(house_record)


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda r: r.update(format=1), "format must be 2, not 1"),
        (lambda r: r.pop("house"), "house is missing"),
        (lambda r: r.update(house=None), "house must be an object"),
        (lambda r: r["house"].update(stacks="tall"), "stacks must be"),
        (lambda r: r["house"].update(places=False), "the game is already won"),
        (lambda r: r["steps"][0].update(die=5), r"steps\[0\] shows a 5, but the seed gives a 4"),
        (lambda r: r["steps"].pop(), "the game is not over"),
        (lambda r: r["places"].reverse(), r"places must be \[\d"),
        (lambda r: r["places"].pop(), "places must be a list"),
        (lambda r: r.update(places=[True, 2, 3]), "places must be 1 or"),
    ],
)
def test_a_damaged_house_record_has_its_fault_named(house_record, verify, damage, fault):
    damage(house_record)
    with pytest.raises(CommandError, match=fault):
        verify(house_record)


@pytest.mark.parametrize("ending", ["resigned", "forfeit"])
def test_one_of_two_seats_that_gives_up_a_house_game_is_second(verify, ending):
    whole = record_of(playout(house_rules("blitz", seats=2), 2, 4, SEED), SEED)
    record = to_json(replace(whole, steps=whole.steps[:9], ending=ending, winner=1))
    assert record["places"] == [2, 1]
    assert "All 9 steps follow" in verify(record)


def test_a_game_for_places_that_was_resigned_keeps_the_places_taken(house_record, verify):
    first = [place if place == 1 else None for place in house_record["places"]]
    resigned = house_record | {"steps": house_record["steps"][:-1], "ending": "resigned", "places": first}
    assert "steps follow" in verify(resigned)
    assert "steps follow" in verify(resigned | {"winner": None})
    with pytest.raises(CommandError, match="has none"):
        verify(resigned | {"winner": first.index(None)})


@pytest.fixture
def two_dice_record():
    """Seat 0 first rolls a 4 and a 4, and seat 1 a 4 and a 5."""
    return to_json(record_of(playout(house_rules("two-dice", seats=2), 2, 4, SEED), SEED))


def test_a_record_of_two_dice_holds(two_dice_record, verify):
    assert "Every die comes from the seed" in verify(two_dice_record)


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda r: r.update(format=2), "format must be 4, not 2"),
        (lambda r: r["house"].update(dice=1, captor="stays"), "format must be 2, not 4"),
        (lambda r: r["house"].update(teams=True), "teams needs four seats"),
        (lambda r: r["steps"][2].update(die=1), r"steps\[2\] shows a 1, but the seed gives a 4 and a 5"),
        (lambda r: r["steps"][3].update(die=4), r"steps\[3\] shows a 4, but the seed gives a 5"),
        (lambda r: r["steps"].insert(2, r["steps"].pop(3)), "the 4 was rolled first"),
        (lambda r: r["steps"].pop(1), r"steps\[1\] breaks the rules: seat 0 has a die left"),
        (lambda r: (r["steps"].pop(1), r.update(dice=None)), "seat 0 has a die left"),
        (lambda r: r.update(start="1,2,3,4/5,6,7,8 0 0 r66 d66"), "must be before a roll"),
    ],
)
def test_a_damaged_record_of_two_dice_has_its_fault_named(two_dice_record, verify, damage, fault):
    damage(two_dice_record)
    with pytest.raises(CommandError, match=fault):
        verify(two_dice_record)


def from_position(text, steps, **options):
    start = house_position(text, dice=2, **options)
    colours = tuple("abc"[: len(start.tokens)])
    return Record(start.rules, colours, 2, tuple(RecordStep(*step) for step in steps), start=start)


@pytest.mark.parametrize(
    ("text", "steps", "options"),
    [
        ("50,9/1,-1/-1,-1 0 2", [(0, 6, 0), (1, 2, 0), (1, 1, 0)], {"places": True, "goal": 1}),
        ("1,9/1,-1 0 2", [(0, 6, None)], {}),
        ("1,9/1,-1 0 2", [(0, 6, 0)], {}),
    ],
    ids=["a seat takes a place", "half of a third double 6", "a 6 after two doubles"],
)
def test_a_die_with_no_step_is_not_held_against_a_record_with_no_seed(verify, text, steps, options):
    record = to_json(from_position(text, steps, **options))
    assert (record["format"], record["start"]) == (4, text)
    assert "steps follow" in verify(record)


def test_a_capture_that_the_other_die_had_is_found_with_no_seed(verify):
    record = to_json(from_position("1,20/30,-1 0 0", [(0, 3, 0), (0, 5, 1)], must_capture=True))
    record["steps"].reverse()
    with pytest.raises(CommandError, match="a capture is due"):
        verify(record)
