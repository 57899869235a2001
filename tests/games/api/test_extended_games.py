"""Two dice, three tries, and five or six seats, by the API and by the board's forms."""

import json

import pytest

from games.engine.house import OPTIONS
from games.models import Game
from games.services.loading import load
from tests.games.extended import OPEN, begin
from tests.games.playing import move, roll


def make(api, **body):
    return api.post("/api/v1/games/", body)


def act(api, game, action, **body):
    return api.post(f"/api/v1/games/{game['id']}/{action}/", {"version": game["version"], **body})


def read(api, table):
    return api.get(f"/api/v1/games/{table.game.id}/").json()


def waiting(game):
    return game["die"], game["movable"], game["dice_left"], [tuple(each.values()) for each in game["moves"]]


def test_a_game_of_one_die_has_the_new_fields_too(api):
    game = make(api, mode="local").json()
    assert (game["home"], waiting(game)) == (56, (None, [], [], []))
    game = act(api, game, "roll", die=6).json()
    assert (game["dice_left"], game["moves"][3]) == ([6], {"die": 6, "token": 3})
    assert act(api, game, "move", token=0, die=5).status_code == 400
    assert act(api, game, "move", token=0, die=6).json()["seats"][0]["tokens"][0] == 0


def test_a_move_plays_the_die_that_it_names_and_otherwise_the_games(api):
    game = act(api, make(api, mode="local", preset="two-dice", tokens=2).json(), "roll", die=[3, 6]).json()
    assert (list(game["house"]), waiting(game)) == (list(OPTIONS), (6, [0, 1], [3, 6], [(6, 0), (6, 1)]))
    game = act(api, game, "move", token=1).json()
    assert waiting(game) == (3, [1], [3], [(3, 1)])
    game = act(api, act(api, game, "move", token=1).json(), "roll", die=[1, 2]).json()
    game = act(api, game, "roll", die=[2, 6]).json()
    assert waiting(game) == (2, [1], [2, 6], [(2, 1), (6, 0), (6, 1)])
    game = act(api, game, "move", token=0, die=6).json()
    assert (game["seats"][0]["tokens"], game["dice_left"]) == ([0, 3], [2])
    assert act(api, game, "move", token=0, die=6).json()["detail"] == "die: No 6 is left to play."
    assert waiting(act(api, game, "resign").json()) == (None, [], [], [])


@pytest.mark.parametrize("preset", ["two-dice", "family"])
def test_a_local_roll_needs_just_the_dice_of_its_rules(api, preset):
    game = make(api, mode="local", preset=preset).json()
    wrong = [6 if preset == "two-dice" else [6, 6], [6], [], [1, 2, 3], [1, 7], [1, None], [1, True]]
    for die in [*wrong, [[1, 2], 3], "6,3", ["6", "3"]]:
        answer = act(api, game, "roll", die=die)
        assert (answer.status_code, answer.json()["detail"][:4]) == (400, "die:"), die
    assert Game.objects.get().version == 0


def test_a_move_that_leaves_a_capture_says_why_it_is_refused(api, owner):
    position = "1,10,-1,-1/29,-1,-1,-1 0 0"
    game = read(api, roll(begin(owner, None, faces=[[2]], position=position, house={"must_capture": True})))
    assert act(api, game, "move", token=1).json()["detail"] == "You can capture, so you must."


@pytest.mark.parametrize(("mode", "seats"), [("custom", 5), ("custom", 6), ("local", 5), ("local", 6)])
def test_five_or_six_seats_make_a_house_game_on_six_arms(api, mode, seats):
    game = make(api, mode=mode, seats=seats).json()
    assert (game["rules"], game["home"], list(game["house"])) == ("house", 82, list(OPTIONS))
    colours = ["blue", "red", "gold", "green", "violet", "orange"]
    assert [seat["colour"] for seat in game["seats"]] == colours[:seats]
    record = api.get(f"/api/v1/games/{game['id']}/record/").json()
    assert (record["format"], record["house"]) == (4, game["house"])


def test_a_party_of_six_has_three_tokens_each_and_any_names_and_computers(api):
    body = {"preset": "party", "seats": 6, "names": list("ABCDEF"), "computers": [0, 1, 2, 3, 4]}
    assert (
        make(api, mode="local", **body).json()["seats"][5].items()
        >= {
            "name": "F",
            "tokens": [0, 0, 0],
        }.items()
    )


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"seats": 6, "preset": "teams"}, "teams"),
        ({"seats": 5, "house": {"teams": True}}, "teams"),
        ({"seats": 7}, "seats"),
        ({"house": {"dice": 3}}, "dice"),
        ({"house": {"tries": 2}}, "tries"),
        ({"house": {"must_capture": "yes"}}, "must_capture"),
        ({"house": {"captor": "leaves"}}, "captor"),
    ],
)
def test_a_bad_mix_gets_a_400_that_names_the_option(api, body, named):
    answer = make(api, **{"mode": "custom", "seats": 2} | body)
    assert (answer.status_code, answer.json()["detail"].partition(":")[0]) == (400, named)
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    "body",
    [{"preset": "two-dice"}, {"seats": 5}, {"mode": "local", "preset": "three-tries", "computers": [1]}],
)
def test_the_master_can_be_chosen_under_the_new_rules(api, body):
    answer = make(api, **{"mode": "custom", "seats": 2, "level": "master"} | body)
    assert {seat.level for seat in load(answer.json()["id"]).seats if seat.computer} == {"master"}


def test_the_boards_forms_roll_two_dice_and_play_either(api, client, owner):
    game = make(api, mode="local", preset="two-dice", house={"head_start": 2}).json()
    client.force_login(owner)

    def post(action, **fields):
        fields["version"] = Game.objects.get().version
        client.post(f"/games/{game['id']}/{action}/", fields)
        return Game.objects.get().position.split("/")[0], Game.objects.get().state.dice_left

    for bad in ("2", "2,7", "2,5,1", "x"):
        assert post("roll", die=bad) == ("0,0,-1,-1", ())
    assert post("roll", die="2,5") == ("0,0,-1,-1", (2, 5))
    for bad in ("4:0", "5:2", "5:", "5:9", "-1"):
        assert post("move", token=bad) == ("0,0,-1,-1", (2, 5))
    assert post("move", token="5:1") == ("0,5,-1,-1", (2,))
    assert post("move", token="0") == ("2,5,-1,-1", ())


def test_between_two_dice_the_export_and_the_admin_show_them_and_nothing_shows_the_seed(
    api, client, admin_client, owner
):
    table = move(roll(begin(owner, None, faces=[[2, 3]], position=OPEN)), 0, die=3)
    client.force_login(owner)
    export = client.post("/accounts/export/").getvalue().decode()
    assert json.loads(export)["games"][0]["dice_left"] == [2]
    staff = admin_client.get(f"/admin/games/game/{table.game.id}/change/").text
    assert "The log follows the rules" in staff
    assert "<td>3 (of 2, 3)</td>" in staff
    assert "Dice left</th><td>2</td>" in staff
    page = client.get(table.game.get_absolute_url()).text
    record = api.get(f"/api/v1/games/{table.game.id}/record/").text
    assert table.game.dice.seed not in export + staff + page + record + json.dumps(read(api, table))
