import json

import pytest

from games.engine import dice, verify
from games.engine.house import BASIC_OPTIONS, OPTIONS, PRESETS
from games.models import Game
from games.services import audit
from games.services.loading import load
from study.services import reviews
from tests import starting
from tests.games.playing import move, play_to_the_end, rig, roll, undo

EXTENDED_PRESETS = ("two-dice", "three-tries")


def make(api, **body):
    return api.post("/api/v1/games/", body, "application/json")


@pytest.fixture
def api(client, owner):
    client.force_login(owner)
    return client


def test_the_presets_are_listed_with_all_their_options_for_anyone(client, db):
    results = client.get("/api/v1/presets/").json()["results"]
    assert [(each["name"], list(each["house"]), each["tokens"]) for each in results] == [
        (name, list(OPTIONS), 3 if name == "party" else 4) for name in PRESETS
    ]
    assert (results[1]["house"]["goal"], results[0]["house"]["goal"]) == (2, 4)


def test_a_custom_game_has_its_options_laid_over_its_preset(api):
    answer = make(
        api, mode="custom", seats=3, preset=" Blitz", house={"stacks": "safe"}, tokens=3, level="easy"
    )
    game = answer.json()
    assert (answer.status_code, game["mode"], game["rules"], game["moving"], game["deadline"]) == (
        201,
        "custom",
        "house",
        0,
        None,
    )
    assert [game["house"][name] for name in ("stacks", "head_start", "goal", "entry")] == [
        "safe",
        3,
        2,
        "any",
    ]
    assert game["seats"][1] == {
        **{"colour": "red", "name": "Computer", "computer": True, "tokens": [0, 0, 0]},
        **{"place": None, "captured": False, "left": False, "covered": False, "guest": False, "bot": False},
    }


@pytest.mark.parametrize("mode", ["custom", "local"])
def test_naming_no_preset_and_no_options_makes_no_house_game(api, mode):
    game = make(api, mode=mode, seats=2).json()
    assert (game["rules"], game["house"]) == ({"custom": "classic", "local": "duel"}[mode], None)
    assert make(api, mode=mode, seats=2, house={}).json()["rules"] == "house"


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"preset": "grandma"}, "preset"),
        ({"house": {"captur_bonus": True}}, "captur_bonus"),
        ({"house": {"entry": "seven"}}, "entry"),
        ({"house": {"places": 1}}, "places"),
        ({"house": []}, "house"),
        ({"house": {"goal": None}}, "goal"),
        ({"preset": "teams"}, "teams"),
        ({"house": {"goal": 3}, "tokens": 2}, "goal"),
        ({"house": {"head_start": 4}, "tokens": 3}, "head_start"),
        ({"tokens": 3}, "tokens"),
        ({"preset": "family", "level": "wizard"}, "level"),
        ({"mode": "quick", "preset": "family"}, "preset"),
        ({"mode": "local", "rules": "duel", "preset": "family"}, "rules"),
        ({"mode": "local", "preset": "family", "computers": [0, 1, 2]}, "computers"),
        ({"mode": "local", "preset": "family", "computers": [3]}, "computers"),
    ],
)
def test_a_bad_option_gets_a_400_that_names_it(api, body, named):
    answer = make(api, **{"mode": "custom", "seats": 3} | body)
    assert (answer.status_code, answer.json()["detail"].partition(":")[0]) == (400, named)
    assert not Game.objects.exists()


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_plays_to_its_end_and_its_record_verifies(api, preset):
    game_id = rig(load(make(api, mode="custom", seats=4, preset=preset, tokens=2).json()["id"]), 1).game.id
    table = play_to_the_end(game_id)
    game, record = (api.get(f"/api/v1/games/{game_id}/{part}").json() for part in ("", "record/"))
    verify.check(verify.read(json.dumps(record).encode()))
    number, names = (4, OPTIONS) if preset in EXTENDED_PRESETS else (2, BASIC_OPTIONS)
    recorded = {name: game["house"][name] for name in names}
    assert (record["format"], record["house"], audit.fault(table)) == (number, recorded, "")
    assert record["places"] == [seat["place"] for seat in game["seats"]]
    assert [seat.result == "won" for seat in table.seats] == [place == 1 for place in record["places"]]
    assert (game["moving"], game["seats"][game["winner"]]["place"]) == (None, 1)
    seed = bytes.fromhex(record["dice"]["seed"])
    own = [step["die"] for step in record["steps"] if step["seat"] == 2]
    # `verify` has checked two dice, whose steps are in the order played.
    if preset != "two-dice":
        assert own == [dice.seat_roll(seed, 2, number) for number in range(len(own))]
    if preset not in EXTENDED_PRESETS:
        reviews.work_out(game_id)
        review = api.get(f"/api/v1/games/{game_id}/review/").json()
        assert review["steps"][-1]["chances"][game["winner"]] == 1
    export = json.loads(api.post("/accounts/export/").getvalue())
    assert export["games"][0]["house"] == game["house"]
    assert api.get("/players/ada/").context["results"][0].name == "Own rules, against computers"


def test_a_finished_seat_moves_its_partners_tokens(api):
    table = load(make(api, mode="local", seats=4, preset="teams", tokens=2).json()["id"])
    table = roll(rig(table, position="56,56/-1,-1/-1,7/-1,-1 0 0"), die=2)
    game = api.get(f"/api/v1/games/{table.game.id}/").json()
    assert (game["turn"], game["moving"], game["movable"], game["winner"]) == (0, 2, [1], None)
    assert move(table, 1).state.tokens[2] == (-1, 9)


def test_a_classic_game_says_who_has_captured_through_undo_and_at_its_end(api, table):
    def captured():
        return [seat["captured"] for seat in api.get(f"/api/v1/games/{table.game.id}/").json()["seats"]]

    table = move(roll(rig(table, 3, position="1,9,-1,-1/30,-1,-1,-1 0 0")), 0)
    assert captured() == [True, False]
    undo(table)
    assert captured() == [False, False]
    table = play_to_the_end(
        starting.start(
            "one-opponent", [table.seats[0].user, None], shared_dice=starting.new_dice(bytes(32))
        ).game.id
    )
    assert captured() == [True, True]


def test_a_duels_third_six_takes_its_capture_back(api, owner):
    table = rig(starting.local(owner), position="4,-1,-1,-1/36,-1,-1,-1 0 0")
    for token in (0, 1):
        table = move(roll(table, die=6), token)
    assert table.game.first_captures == [0, None]
    assert roll(table, die=6).game.first_captures == [None, None]


def test_a_duel_between_people_gives_its_deadline(api, duel):
    assert api.get(f"/api/v1/games/{duel.game.id}/").json()[
        "deadline"
    ] == duel.game.acts_at.isoformat().replace("+00:00", "Z")
