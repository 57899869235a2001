import re

from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game
from games.services import actions
from games.services.loading import load
from lobby.models import Invitation, Ticket
from lobby.services import queue
from tests import starting
from tests.browser.audits import check_page
from tests.browser.conftest import PHONE
from tests.browser.table import CAN_CHOOSE, CAN_ROLL, set_hidden
from tests.games.playing import once_both_have_rolled, rig
from tests.live import until

GAME = re.compile(r"/games/\w{12}/$")


def press(page, name):
    page.get_by_role("button", name=name).click()


def shows(page, version):
    expect(page.locator("#table:not(.moving)")).to_have_attribute(
        "data-script", re.compile(rf'"version": ?{version}\b')
    )


def act(pages, game_id):
    """Make the next roll or move on the page whose turn it is."""
    table = load(game_id)
    page, version = pages[table.state.turn], table.game.version
    shows(page, version)
    page.locator(CAN_CHOOSE if table.game.die else CAN_ROLL).first.click()
    until(lambda: load(game_id).game.version > version)


def test_two_meet_in_the_queue_and_finish_a_duel_though_one_goes_offline(visit):
    first, second = visit("/", PHONE), visit("/")
    press(first, "Play online")
    press(first, "Keep waiting for a person")
    expect(first.get_by_text("Waiting for a person")).to_be_visible()
    first_user = Ticket.objects.get().user
    press(second, "Play online")
    expect(second).to_have_url(GAME)
    expect(first).to_have_url(second.url)

    game = Game.objects.get()
    table = rig(load(game.id), 2, 3, 1, 1, 3, position="56,56,56,50/56,56,56,40 0 0")
    red, violet = pages = (first, second) if table.seats[0].user == first_user else (second, first)
    act(pages, game.id)
    act(pages, game.id)
    violet.context.set_offline(True)
    expect(violet.locator("#offline")).to_be_visible()
    act(pages, game.id)
    violet.context.set_offline(False)
    expect(violet).to_have_title(re.compile("Your turn"))
    expect(violet.locator("#offline")).to_be_hidden()
    while not load(game.id).game.ending:
        act(pages, game.id)
    assert (load(game.id).game.ending, load(game.id).game.winner) == ("home", 0)

    press(violet, "Rematch")
    expect(violet.get_by_text("Rematch offered")).to_be_visible()
    press(red, "Accept the rematch")
    rematch = until(lambda: Game.objects.exclude(id=game.id).first())
    for page in pages:
        expect(page).to_have_url(re.compile(rematch.id))
    expect(violet).to_have_title(re.compile("Your turn"))
    assert red.problems == []
    assert [problem for problem in violet.problems if "ERR_INTERNET_DISCONNECTED" not in problem] == []


def test_someone_alone_gets_the_computer_and_not_a_person_who_closed_their_page(visit):
    gone, alone = visit("/"), visit("/", PHONE)
    press(gone, "Play online")
    press(gone, "Keep waiting for a person")
    expect(gone.get_by_text("Waiting for a person")).to_be_visible()
    expect(gone.get_by_role("timer")).not_to_contain_text("0:00")
    check_page(gone)
    gone.goto("/ratings/")
    check_page(gone)
    until(lambda: timezone.now() - Ticket.objects.get().seen_at > queue.PRESENCE)
    press(alone, "Play online")
    expect(alone.get_by_text("a computer steps in")).to_be_visible()
    expect(alone).to_have_url(GAME)
    expect(alone.get_by_text("you are playing a computer")).to_be_visible()
    expect(alone).to_have_title(re.compile("Your turn"))
    assert sorted(seat.computer for seat in load(Game.objects.get().id).seats) == [False, True]
    alone.go_back()
    expect(alone.get_by_role("heading", name="With people")).to_be_visible()
    assert alone.problems == []


def test_an_invitation_is_shared_and_calls_its_host_back_from_another_tab(visit):
    host = visit("/", PHONE, permissions=["clipboard-read", "clipboard-write"])
    press(host, "Invite a friend")
    press(host, "Copy link")
    expect(host.get_by_text("Link copied")).to_be_visible()
    link = host.evaluate("navigator.clipboard.readText()")
    assert link == host.url
    assert host.get_by_alt_text("QR code").evaluate("(image) => image.decode().then(() => true)")
    check_page(host)

    host.evaluate("delete Navigator.prototype.share; delete Navigator.prototype.clipboard")
    press(host, "Share")
    expect(host.get_by_text("The link is selected")).to_be_visible()
    assert host.evaluate("getSelection().toString()") == link

    set_hidden(host, True)
    until(lambda: timezone.now() - Invitation.objects.get().host_seen_at > queue.PRESENCE)
    friend = visit(link, PHONE, color_scheme="dark")
    expect(friend.get_by_text("is away just now")).to_be_visible()
    check_page(friend)
    press(friend, "Take the seat")
    expect(friend.get_by_role("heading", name="The seat is yours")).to_be_visible()
    expect(host).to_have_title(re.compile(r"● Guest-\d+ is ready"))
    check_page(friend)
    assert not Game.objects.exists()

    set_hidden(host, False)
    expect(host).to_have_url(GAME)
    expect(friend).to_have_url(host.url)
    assert host.problems == friend.problems == []


def test_a_rated_duels_end_screen_shows_the_change_and_a_declined_rematch(visit, client, owner, other):
    game = once_both_have_rolled(starting.start("duel", [owner, other])).game
    pages = []
    for user in (owner, other):
        client.cookies.clear()
        client.force_login(user)
        pages.append(page := visit("/healthz", PHONE))
        page.context.add_cookies(
            [{"name": "sessionid", "value": client.session.session_key, "url": page.url}]
        )
        page.goto(game.get_absolute_url())
    winner, loser = pages
    actions.resign(game.id, other)
    # The server hears of no change made in this process, so the pages are prompted to catch up.
    for page in pages:
        page.evaluate("dispatchEvent(new Event('online'))")
    expect(winner.locator("#rating-changes")).to_contain_text("1662? +162")
    press(loser, "Rematch")
    expect(winner.get_by_text("They want a rematch")).to_be_visible()
    check_page(winner)
    press(winner, "Decline")
    expect(loser.get_by_text("declined a rematch")).to_be_visible()
    winner.goto("/ratings/")
    expect(winner.get_by_role("row", name="ada 1662?")).to_be_visible()
    check_page(winner)
