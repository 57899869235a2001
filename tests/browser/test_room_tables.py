"""From a slow table to a room, and its next game."""

from playwright.sync_api import expect

from games.models import Game
from games.services import actions
from lobby.services import lengths
from tests.browser.audits import check_page
from tests.browser.conftest import PHONE
from tests.browser.table import GAME, press, visit_as


def test_a_slow_table_is_set_up_short_becomes_a_room_and_its_next_game_is_joined_from_there(visit, other):
    host = visit("/tables/new/", PHONE)
    host.fill("#name", "Asha")
    host.check("[name=seats][value='2']")
    host.check("[name=turn_hours][value='24']")
    expect(host.locator("#length")).to_contain_text(f"about {lengths.STORED['family', 4][0]} choices to make")
    expect(host.locator("#clock")).to_be_hidden()
    host.tap("#shorter")
    expect(host.locator("#length")).to_contain_text(f"about {lengths.STORED['family', 2][0]} choices to make")
    check_page(host)
    press(host, "Make a table")
    host.wait_for_selector("#code")

    friend = visit_as(visit, other, host.url, device=PHONE)
    table = host.url
    press(friend, "Join, and start the game")
    host.wait_for_url(GAME)
    actions.resign(Game.objects.get().id, other)
    host.goto(table)
    press(host, "Make this a room")
    host.wait_for_selector("#new-game")
    expect(host.locator("#usual")).to_contain_text("24 hours a turn")

    friend.goto(table)
    press(friend, "Leave the table")
    friend.wait_for_selector("#new-game")
    check_page(friend)
    press(friend, "Sit")
    friend.wait_for_url(GAME)
    expect(host.get_by_role("link", name="Your game")).to_be_visible()
    assert host.problems == friend.problems == []
