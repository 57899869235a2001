import re

import pytest

from games.engine.house import house_rules
from games.engine.state import from_text
from games.presentation.cards import cards
from games.presentation.scene import Scene
from games.presentation.standings import standings
from games.services import actions
from games.viewing import view_of
from tests import starting
from tests.games.playing import rig, roll


def of(text, **options):
    seats = text.split()[0].split("/")
    return standings(from_text(house_rules(house=options, seats=len(seats), tokens=2), text))


@pytest.mark.parametrize(
    ("text", "options", "leaders"),
    [
        ("-1,-1/-1,-1 0 0", {}, []),
        ("56,-1/30,30 0 0", {}, [1]),
        ("5,5/4,6/-1,3 0 0", {}, [0, 1]),
        ("50,-1/30,30 0 0", {"goal": 1}, [0]),
        ("40,40/30,30/-1,-1/30,30 0 0", {"teams": True}, [1, 3]),
        ("56,56/56,56/3,3/1,1 2 0 f10", {"places": True}, [1]),
    ],
)
def test_the_lead_is_with_whoever_is_nearest_to_winning(text, options, leaders):
    assert [seat for seat, standing in enumerate(of(text, **options)) if standing.leads] == leaders


def test_the_way_is_empty_in_the_yard_and_full_only_at_the_goal():
    assert [(each.home, each.percent) for each in of("-1,-1/56,55/56,56 2 0")] == [(0, 0), (1, 99), (2, 100)]


def test_someone_who_resigns_while_ahead_does_not_keep_the_crown(owner):
    table = rig(starting.against_computers(owner, "one-opponent"), position="50,50,50,50/1,-1,-1,-1 0 0")
    scene = Scene(view_of(actions.resign(table.game.id, owner), owner), ())
    assert [standing.leads for standing in scene.standings] == [False, True]


def test_the_cards_start_from_the_viewers_seat(owner, other):
    table = roll(rig(starting.start("duel", [owner, other]), 3, position="1,9,-1,-1/-1,-1,-1,-1 0 0"))
    found = cards(Scene(view_of(table, other), ()))
    assert [(card["seat"].called, card["side"], card["may_pick_avatar"]) for card in found] == [
        ("bram", 0, True),
        ("ada", 2, False),
    ]


def test_the_die_is_on_a_players_roll_button_and_on_a_watchers_board_and_nowhere_else(owner, other, client):
    table = roll(rig(starting.start("duel", [owner, other]), 3, position="1,9,-1,-1/-1,-1,-1,-1 0 0"))

    def holders():
        page = client.get(table.game.get_absolute_url()).text
        return [re.findall(r'id="(\w+)"', before)[-1] for before in page.split('href="#face-3"')[:-1]]

    assert holders() == ["pieces"]
    for player in (owner, other):
        client.force_login(player)
        assert holders() == ["roll"]
