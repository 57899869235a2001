import json

import pytest
from rest_framework.test import APIClient

from games.engine import verify
from games.models import Game
from games.services import actions
from games.services.loading import load
from study.services import reviews
from tests import starting
from tests.games.playing import play_to_the_end, rig


def url(table, call=""):
    return f"/api/v1/games/{table.game.id}/{call}"


def test_a_guest_gets_a_token_and_starts_a_game_of_the_published_shape(db):
    new_seat = {
        "place": None,
        "captured": False,
        "left": False,
        "covered": False,
        "guest": False,
        "bot": False,
    }
    guest = APIClient().post("/api/v1/guests/")
    assert guest.status_code == 201
    client = APIClient(headers={"Authorization": f"Bearer {guest.json()['token']}"})
    answer = client.post("/api/v1/games/", {"mode": "one-opponent"}, format="json")
    game = Game.objects.get()
    assert answer.status_code == 201
    assert answer.json() == {
        "id": game.id,
        "mode": "one-opponent",
        "rules": "classic",
        "version": 0,
        "status": "playing",
        "turn": 0,
        "die": None,
        "movable": [],
        "home": 56,
        "dice_left": [],
        "moves": [],
        "winner": None,
        "ending": None,
        "you": [0],
        "can_undo": False,
        "house": None,
        "moving": 0,
        "deadline": None,
        "seats": [
            {
                "colour": "blue",
                "name": guest.json()["name"],
                "computer": False,
                "tokens": [-1] * 4,
                **new_seat,
            },
            {"colour": "gold", "name": "Computer", "computer": True, "tokens": [-1] * 4, **new_seat},
        ],
        "dice": {"commitment": game.dice.commitment, "seed": None},
    }
    assert load(game.id).level == "standard"


def test_roll_move_undo_and_resign(api, table):
    rig(table, 6)
    game = api.post(url(table, "roll/"), {"version": 0}).json()
    assert (game["die"], game["movable"]) == (6, [0, 1, 2, 3])
    game = api.post(url(table, "move/"), {"version": 1, "token": 2}).json()
    assert (game["seats"][0]["tokens"], game["can_undo"]) == ([-1, -1, 0, -1], True)
    game = api.post(url(table, "undo/"), {"version": 2}).json()
    assert (game["version"], game["die"], game["can_undo"]) == (3, 6, False)
    game = api.post(url(table, "resign/")).json()
    assert (game["status"], game["turn"], game["die"], game["winner"]) == ("finished", None, None, 1)
    assert game["dice"]["seed"] == Game.objects.get().dice.seed


def test_the_api_auto_moves_only_when_asked(api, table):
    rig(table, 6)
    game = api.post(url(table, "roll/"), {"version": 0, "auto_move": True}).json()
    assert game["seats"][0]["tokens"] == [0, -1, -1, -1]


def test_a_conflict_holds_the_current_game(api, table):
    answer = api.post(url(table, "roll/"), {"version": 5})
    assert (answer.status_code, answer.json()["code"]) == (409, "stale")
    assert answer.json()["game"] == api.get(url(table)).json()


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe",
        b"[" * 20_000,
        b'{"version": "0"}',
        b'{"version": false}',
        b'{"version": 0.5}',
        b'{"version": NaN}',
        b'{"version": 1e999}',
        b'{"version": ' + b"9" * 5000 + b"}",
        b'{"version": 0, "auto_move": "yes"}',
        b'{"version": 0, "die": 6}',
    ],
    ids=lambda body: ascii(body[:36]),
)
def test_a_malformed_body_is_a_400_that_changes_nothing(api, table, body):
    answer = api.post(url(table, "roll/"), body, content_type="application/json")
    assert (answer.status_code, sorted(answer.json())) == (400, ["code", "detail"])
    assert Game.objects.get().version == 0


def test_a_body_that_is_not_labelled_as_json_is_a_400(api, table):
    answer = api.post(url(table, "roll/"), "version=0", content_type="application/x-www-form-urlencoded")
    assert (answer.status_code, Game.objects.get().version) == (400, 0)


def test_an_oversized_body_is_a_413(api, table):
    assert api.post(url(table, "roll/"), {"version": 0, "padding": "x" * 65536}).status_code == 413


def test_anyone_may_read_a_game_but_only_its_player_may_act(table, stranger):
    client = APIClient()
    assert client.get(url(table)).json()["you"] == []
    assert client.post(url(table, "resign/")).status_code == 401
    client.force_login(stranger)
    assert client.post(url(table, "resign/")).status_code == 403


def test_a_session_needs_the_csrf_header(table, owner):
    client = APIClient(enforce_csrf_checks=True)
    client.force_login(owner)
    assert client.post(url(table, "resign/")).status_code == 403


@pytest.mark.parametrize("game_id", ["aaaaaaaaaaaa", "nope", "%00"])
def test_an_unknown_game_is_a_404_in_json(api, game_id):
    answer = api.get(f"/api/v1/games/{game_id}/")
    assert (answer.status_code, answer.json()["code"]) == (404, "not_found")


@pytest.mark.parametrize(
    "body",
    [
        {"mode": "daily"},
        {"mode": "quick", "level": "grandmaster"},
        {"mode": "quick", "seats": 2},
        {"mode": "local", "seats": 3},
        {"mode": "local", "tokens": 2},
        {"mode": "local", "rules": "classic", "tokens": 3},
        {"mode": "local", "rules": "classic", "tokens": "2"},
        {"mode": ["quick"]},
        {"mode": "\ud800"},
        {"mode": "local", "names": [1, 2]},
        {"mode": "local", "names": ["a", "b", "c"]},
        {"mode": "local", "names": ["two\nlines"]},
        {"mode": "local", "names": ["x" * 21]},
    ],
    ids=ascii,
)
def test_a_game_that_the_site_does_not_offer_is_refused(api, body):
    assert api.post("/api/v1/games/", json.dumps(body), content_type="application/json").status_code == 400
    assert not Game.objects.exists()


def test_a_local_game_gives_the_caller_every_seat_and_takes_their_die(api):
    body = {"mode": "local", "rules": "classic", "seats": 3, "tokens": 2, "names": ["मीरा", ""]}
    game = api.post("/api/v1/games/", body).json()
    assert [seat["name"] for seat in game["seats"]] == ["मीरा", "Red", "Gold"]
    assert (game["you"], game["dice"]) == ([0, 1, 2], None)
    assert api.post(f"/api/v1/games/{game['id']}/roll/", {"version": 0, "die": 6}).json()["movable"] == [0, 1]


def test_the_list_pages_through_each_of_the_callers_games_once(api, owner, other):
    starting.against_computers(other, "quick")
    made = [starting.local(owner).game.id for _ in range(25)]
    first = api.get("/api/v1/games/").json()
    second = api.get(first["next"]).json()
    assert [game["id"] for game in first["results"] + second["results"]] == made[::-1]
    assert second["next"] is None


def test_the_record_of_a_finished_game_verifies(api, table):
    play_to_the_end(table.game.id)
    record = verify.read(api.get(url(table, "record/")).content)
    verify.check(record)
    assert record.seed


def test_a_review_is_409_then_202_then_200(api, table, owner):
    rig(table, 6)
    actions.roll(table.game.id, owner, 0, auto_move=True)
    assert api.get(url(table, "review/")).json()["game"]["status"] == "playing"
    actions.resign(table.game.id, owner)
    assert api.get(url(table, "review/")).status_code == 202
    reviews.work_out(table.game.id)
    review = api.get(url(table, "review/")).json()
    [step] = review["steps"]
    assert (step["best"], step["loss"], sum(step["chances"])) == (None, None, pytest.approx(1, abs=1e-4))
    assert review["seats"][0]["accuracy"] is None
    assert review["seats"][0]["luck"] > 0
