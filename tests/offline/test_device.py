import json
import random
from pathlib import Path

import pytest

from games.engine import verify
from games.engine.record import last_position
from games.engine.state import Roll, to_text
from offline.device.game import DeviceGame
from tests import starting
from tests.offline.devices import Device, script_in

TWO_OUT = "4,10,-1,-1/20,-1,-1,-1 0 0"
STORED = Path(__file__).parents[1] / "stored/offline-game-format-1.json"


def going_on(position=TWO_OUT, die="", **fields):
    usual = {"rules": "classic", "seats": "2", "mode": "one-opponent", "seat": "0", "take_back": "undo"}
    return Device("go-on", **usual | fields, position=position, die=die)


def record_of(device):
    record = verify.read(json.dumps(device.kept["record"]).encode())
    verify.check(record)
    return record


@pytest.mark.parametrize(
    "fields",
    [
        {"form": "new", "mode": "duel", "level": "easy"},
        {"form": "play", "rules": "family", "seats": "3", "tokens": "2"},
        {"form": "play", "rules": "party", "house": "dice:2,tries:3", "seats": "5", "tokens": "3"},
        {"form": "local", "rules": "teams", "tokens": "2", "name0": "Ana", "computer1": "on"},
    ],
    ids=lambda fields: fields["form"],
)
def test_a_game_that_is_often_reloaded_comes_back_the_same_and_ends_in_a_valid_record(fields):
    device, dice = Device(**fields), random.Random(1)
    while not device.saved["game"]["ending"]:
        device.take_turn(**{"die": dice.randint(1, 6)} if fields["form"] == "local" else {})
        if device.saved["game"]["version"] % 40 == 0 or device.saved["game"]["ending"]:
            before = device.ask("page").html, device.wake
            device.forget()
            assert (device.ask("page").html, device.wake) == before
    record = record_of(device)
    assert (record.ending, record.commitment) == ("home", None)


def test_undo_after_a_reload_brings_the_same_die_and_the_same_reply():
    device = going_on(die="3", rules="family", mode="custom")
    device.act("move", token=0)
    first = device.take_turn()["steps"]
    device.forget()
    assert (device.act("undo")["die"], device.saved["movers"]) == (3, [])
    device.act("move", token=0)
    assert [step["text"] for step in device.take_turn()["steps"]] == [step["text"] for step in first]


def test_a_tab_that_is_behind_changes_nothing_and_gets_the_steps_that_it_missed():
    device = going_on(die="3")
    device.act("move", token=0)
    saved, due = device.saved, str(device.wake["due"])
    late = device.act("move", token=1, version=0)
    assert (device.saved, len(late["steps"])) == (saved, 1)
    assert late["notice"].startswith("The game had already moved on")
    device.act("catch-up", due=due)
    saved = device.saved
    device.act("catch-up", due=due)
    assert device.saved == saved


def test_an_illegal_move_and_a_hint_are_refused_in_words():
    device = going_on(die="3")
    saved = device.saved
    assert device.act("move", token=2)["notice"] == "That token cannot move with this roll."
    assert device.act("hint")["notice"] == "Hints come from the master, who plays only online."
    assert device.saved == saved


@pytest.mark.parametrize(("pause", "wake"), [("none", 0), ("short", 1.5), ("until_go", None)])
def test_a_computer_waits_for_a_take_back_as_the_player_prefers(pause, wake, settings):
    settings.LUDO_TAKE_BACK_SECONDS = 1
    device = going_on(die="3", take_back="until_next_roll")
    device.preferences = {"pause": pause}
    device.act("move", token=0, lands_in_ms=500)
    device.forget()
    assert ("waits until you say go" in device.ask("page").html) == (wake is None)
    assert (device.wake and device.wake["seconds"]) == wake
    device.act("go")
    assert device.wake["seconds"] == 0


def test_someone_who_resigns_from_a_house_game_on_one_device_stays_gone_after_a_reload():
    device = Device("local", rules="family", seats="3", name0="<b>Ana</b>")
    device.act("resign")
    device.forget()
    assert device.take_turn()["away"] == [0]
    assert "&lt;b&gt;Ana" in device.ask("page").html
    assert "<b>Ana" not in device.ask("page").html


def test_a_game_goes_on_from_the_servers_position_with_standard_in_place_of_the_master(owner):
    device = going_on(die="3", seat="1", position="4,10,-1,-1/20,-1,-1,-1 1 0", level="master")
    loaded = DeviceGame.from_text(device.kept["saved"], owner)
    assert (to_text(loaded.state), loaded.game.die) == ("4,10,-1,-1/20,-1,-1,-1 1 0", 3)
    assert [seat.level for seat in loaded.seats] == ["standard", ""]
    device.act("resign")
    assert record_of(device).start == loaded.state


def test_a_house_game_whose_options_are_all_classic_goes_on_after_a_capture():
    device = going_on(f"{TWO_OUT} c0", "3", mode="custom")
    assert device.act("move", token=0)["rolls"] == 1


def test_only_the_player_of_their_own_untimed_game_against_computers_may_go_on(client, owner, other):
    def is_offered(loaded):
        page = client.get(loaded.game.get_absolute_url()).text
        assert ('id="go-on"' in page) == ("position" in script_in(page))
        return 'id="go-on"' in page

    client.force_login(owner)
    assert is_offered(starting.against_computers(owner, "duel"))
    assert is_offered(starting.local(owner, computers=[1]))
    refused = [
        starting.start("daily", [owner, None]),
        starting.start("duel", [owner, other]),
        starting.start("quick", [owner, None], turn_seconds=30),
        starting.against_computers(other, "quick"),
        starting.local(owner),
    ]
    assert [is_offered(each) for each in refused] == [False] * 5


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"form": "play", "rules": "teams", "seats": "3"}, "Teams need four seats."),
        ({"form": "local", "rules": "duel", "name0": "a\x07"}, "A name cannot hold control characters."),
    ],
)
def test_a_game_that_cannot_be_played_says_why(fields, refusal):
    assert refusal in Device(**fields).page.refusal


def test_the_page_and_the_list_speak_each_language_and_no_page_has_the_seed():
    device = Device(mode="quick")
    device.language = "es"
    page = device.ask("page").html
    assert "Te toca" in page
    assert device.saved["seed"] not in page
    assert len({tuple(lines) for lines in device.kept["entry"]["lines"].values()}) == 5
    assert "Ficha 1" in device.ask("words").html


def test_a_game_that_the_first_release_with_offline_play_saved_still_opens_and_plays_on():
    device = Device(saved=STORED.read_text())
    before = script_in(device.page.html)
    assert (before["rolls"], before["die"]) == (len(device.saved["movers"]), device.saved["game"]["die"])
    assert device.take_turn()["rolls"] == before["rolls"] + 1 > 30


def test_a_saved_game_of_the_second_format_opens_between_its_two_dice():
    device = Device(saved=STORED.with_name("offline-game-format-2.json").read_text())
    assert script_in(device.page.html)["rolls"] == len(device.saved["movers"]) > 30
    rolls = device.saved["rolls"]
    device.take_turn()
    assert (device.saved["rolls"], device.saved["movers"][-1]) == (rolls, "person")
    assert sorted(step["die"] for step in device.saved["record"]["steps"][-2:]) == sorted(rolls[-1])


def test_a_game_on_one_device_keeps_both_dice_through_reloads_and_undo(owner):
    device = Device("local", rules="two-dice", seats="6", house="head_start:2")

    def reloaded(action, **fields):
        device.act(action, **fields)
        device.forget()
        return DeviceGame.from_text(device.kept["saved"], owner).state.roll

    assert reloaded("roll", die="2,5") == Roll((2, 5), (2, 5))
    assert reloaded("move", token="5:1") == Roll((2, 5), (2,), True)
    assert reloaded("move", token="0") is None
    assert reloaded("undo") == Roll((2, 5), (2,), True)
    assert reloaded("undo") == Roll((2, 5), (2, 5))


@pytest.mark.parametrize(
    ("position", "die", "turns"),
    [
        (f"{TWO_OUT} r25 d25", "2", 6),
        *((f"{TWO_OUT} r25 d2 m", "2", turns) for turns in (0, 1, 6)),
        # The die that is left wins the game.
        ("54,56,56,56/20,-1,-1,-1 0 0 r25 d2 m", "2", 1),
        *(("10,10,-1,-1/20,-1,-1,-1 0 0 4,10,-1,-1/20,-1,-1,-1 r66 d6 m", "6", turns) for turns in (0, 6)),
    ],
)
def test_a_game_goes_on_with_the_dice_that_were_waiting_and_ends_in_a_valid_record(
    owner, position, die, turns
):
    device = going_on(position, die, house="dice:2,third_six:takes-back", mode="custom")
    assert to_text(DeviceGame.from_text(device.kept["saved"], owner).state) == position
    for _turn in range(turns):
        device.forget()
        device.take_turn()
    if not device.saved["game"]["ending"]:
        device.forget()
        device.act("resign")
    record = record_of(device)
    assert last_position(record).tokens == DeviceGame.from_text(device.kept["saved"], owner).state.tokens


def test_undo_goes_back_to_the_die_with_which_a_game_went_on(owner):
    device = going_on(f"{TWO_OUT} r25 d2 m", "2", rules="two-dice", mode="custom")
    device.take_turn()
    reply = device.take_turn()["steps"]
    device.forget()
    assert device.act("undo")["position"] == f"{TWO_OUT} r25 d2 m"
    device.forget()
    device.take_turn()
    assert [step["text"] for step in device.take_turn()["steps"]] == [step["text"] for step in reply]
