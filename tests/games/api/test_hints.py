import re

from games.services.loading import load
from tests import starting
from tests.accounts.signing import signed_in
from tests.games.extended import begin
from tests.games.playing import rig, roll


def ask(user, table, **body):
    return signed_in(user).post(f"/api/v1/games/{table.game.id}/hint/", body, "application/json")


def test_a_hint_gives_the_move_its_reason_and_the_game(owner, table):
    table = roll(rig(table, 3, position="19,30,-1,-1/48,56,56,56 0 0"))
    hint = ask(owner, table, version=table.game.version).json()
    game = load(table.game.id).game
    assert hint.pop("game")["version"] == game.version
    assert hint == {
        "moves": [{"die": 3, "token": 0}],
        "kind": "misses_capture",
        "reason": "Try moving token 1. Token 1 can capture Goldie, who loses 49 squares.",
    }
    assert game.assisted


def test_a_roll_with_one_way_to_play_it_has_no_reason(owner, table):
    table = roll(rig(table, 6))
    hint = ask(owner, table, version=table.game.version).json()
    assert (hint["kind"], hint["reason"]) == (None, "Try moving token 1.")


def test_with_two_dice_it_names_both_and_the_board_marks_only_the_first(owner):
    # The 5 captures, which takes that token home, and the 2 brings the last one home.
    start = {"house": {"dice": 2, "captor": "goes-home"}, "position": "17,56,56,54/48,56,56,56 0 0"}
    table = roll(begin(owner, None, faces=[[2, 5]], **start))
    hint = ask(owner, table, version=table.game.version).json()
    assert sorted(hint["moves"], key=str) == [{"die": 2, "token": 3}, {"die": 5, "token": 0}]
    assert "token 1 with the 5" in hint["reason"]
    sent = {"version": hint["game"]["version"]}
    page = signed_in(owner).post(f"/games/{table.game.id}/hint/", sent, headers={"HX-Request": "true"}).text
    assert re.findall(r'value="(\S+)"[^>]* hinted', page) == ["{die}:{token}".format(**hint["moves"][0])]
    assert hint["reason"] in page


def test_a_refused_hint_is_no_help(owner, other, table):
    assert ask(owner, table, version=0).json()["code"] == "not_rolled"
    table = roll(rig(table, 6))
    stale = ask(owner, table, version=0)
    assert (stale.status_code, stale.json()["game"]["version"]) == (409, 1)
    assert (ask(owner, table).status_code, ask(other, table, version=1).status_code) == (400, 403)
    assert not load(table.game.id).game.assisted
    duel = roll(rig(starting.start("duel", [owner, None]), 6))
    assert ask(owner, duel, version=duel.game.version).json()["code"] == "no_hints"
