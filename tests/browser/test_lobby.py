import re

from playwright.sync_api import expect

from games.models import Game
from lobby.models import Ticket
from rooms.services import joining
from tests.browser.audits import check_page
from tests.browser.conftest import PHONE
from tests.browser.table import GAME, press, resign, sign_in
from tests.browser.test_home_and_urdu import WAYS_IN
from tests.games.slow import slow_game
from tests.lobby.sitting import table_of


def test_someone_plays_the_computer_while_they_wait_is_seen_and_called_and_goes_back(visit):
    newcomer, waiter = visit("/", PHONE), visit("/lobby/", PHONE)
    expect(waiter.locator("#people-here")).to_have_text("Nobody else is here just now.")
    press(waiter, "Find an opponent")
    press(waiter, "Play the computer meanwhile")
    expect(waiter.locator("#searching")).to_be_visible()
    expect(waiter.locator("#roll")).to_be_in_viewport(ratio=1)
    check_page(waiter)
    meanwhile = waiter.url

    newcomer.get_by_role("link", name="Online 1 waiting").tap()
    check_page(newcomer)
    newcomer.get_by_role("button", name=re.compile(Ticket.objects.get().user.username)).tap()
    expect(newcomer).to_have_url(GAME)
    expect(waiter).to_have_url(newcomer.url)
    expect(waiter.get_by_text("Your other game is kept")).to_be_attached()
    newcomer.tap(".menu-button")
    newcomer.get_by_role("dialog").get_by_text("Report or block").tap()
    expect(newcomer.get_by_label("Being rude or unkind")).to_be_visible()
    expect(newcomer.locator("#panel")).to_be_hidden()
    newcomer.keyboard.press("Escape")
    resign(newcomer)
    back = waiter.get_by_role("link", name="Back to your game with the computer")
    expect(back).to_be_in_viewport(ratio=1)
    back.tap()
    expect(waiter).to_have_url(meanwhile)
    expect(waiter.locator("#searching")).to_have_count(0)
    assert waiter.problems == newcomer.problems == []


def test_a_public_table_appears_in_an_open_lobby_and_then_its_game_does(visit):
    onlooker, guest, host = (visit("/lobby/", PHONE) for _page in range(3))
    host.get_by_role("link", name="Make a public table").tap()
    host.fill("#name", "Asha")
    press(host, "Make a table")
    guest.get_by_role("link", name=re.compile("Asha.*3 free seats")).tap()
    press(guest, "Join the table")
    expect(host.locator(".seats .report")).to_have_count(1)
    check_page(host)
    press(host, "Start, with computers in the empty seats")
    expect(guest).to_have_url(GAME)
    expect(onlooker.locator(f"#game-{Game.objects.get().id}")).to_contain_text("Asha")
    expect(onlooker.locator("#public-tables")).to_have_count(0)
    expect(onlooker.locator("#people-here")).to_have_text("3 people here now")
    check_page(onlooker)


def test_the_ways_in_stay_on_the_first_screen_however_much_waits(visit, owner, other, game):
    for number in range(4):
        joining.create(owner, f"Room {number}")
        slow_game(owner, other, rolls=[3], position="4,10,-1,-1/20,-1,-1,-1 0 0")
    table_of(owner, other)
    page = visit("/", PHONE)
    sign_in(page, owner)
    page.reload()
    for part in [*WAYS_IN, ".turns", ".own-rooms"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    check_page(page)
