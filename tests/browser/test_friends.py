"""Tables: two to four people, from one link."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts import presence
from accounts.models import Presence, User
from games.models import Game
from games.services.loading import COVER_AFTER, load
from lobby.models import Member, Table
from lobby.services import seating, tables
from tests.browser import webdriver
from tests.browser.audits import check_page
from tests.browser.conftest import PHONE
from tests.browser.network import LIVE, catch_up, go_offline, live_frames
from tests.browser.table import (
    CAN_CHOOSE,
    CAN_ROLL,
    GAME,
    STILL,
    act,
    press,
    resign,
    set_hidden,
    sit,
    stop_time,
    visit_as,
)
from tests.games.playing import rig
from tests.live import until
from tests.lobby.sitting import start, table_of
from tests.parts import is_present

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}


@pytest.fixture
def firefox(site):
    with webdriver.firefox() as driver:
        driver.set_window_size(450, 800)
        yield webdriver.Window(driver, site.url)


def host_a_table(visit, rules, **options):
    page = visit("/", PHONE, **options)
    page.get_by_role("link", name="Friends").tap()
    page.fill("#name", "Asha")
    page.tap("#rules > summary")
    page.check(f"[name=rules][value={rules}]")
    page.tap("#more > summary")
    page.check("[name=clock][value=none]")
    press(page, "Make a table")
    page.wait_for_selector("#code")
    page.wait_for_load_state()
    return page


def join(page, name):
    page.fill("#name", name)
    press(page, "Join the table")
    expect(page.locator(".seats .mine")).to_contain_text(name)
    page.wait_for_load_state()
    return page


def open_table(visit, code, user):
    return visit_as(visit, user, f"/tables/{code}/", device=PHONE)


def act_in_firefox(window, game):
    window.find(f"""{STILL}[data-script^='{{"version":{game.version},']""")
    window.click(CAN_CHOOSE if game.die else CAN_ROLL)
    until(lambda: load(game.id).game.version > game.version)


def test_four_meet_by_link_and_play_teams_twice_though_one_goes_offline_and_one_leaves(visit, firefox):
    host = host_a_table(visit, "teams")
    nani = join(visit(host.url, SMALL_PHONE, reduced_motion="reduce"), "नानी")
    firefox.open(Table.objects.get().get_absolute_url())
    firefox.find("#name").send_keys("Dev")
    firefox.click("#sit")
    firefox.find(".seats .mine")
    leaver = visit("/", PHONE, reduced_motion="reduce")
    leaver.fill("#table-code", host.inner_text("#code").lower())
    press(leaver, "Join")
    join(leaver, "<b>Mo")
    expect(host.locator(".seats .name")).to_have_text(["Asha", "नानी", "Dev", "<b>Mo"])
    host.locator("#partners").get_by_text("नानी").tap()
    expect(leaver.locator(".seats .name")).to_have_text(["Asha", "Dev", "नानी", "<b>Mo"])

    User.objects.exclude(nickname="Asha").update(speed="instant")
    press(host, "Start the game")
    for page in (host, nani, leaver):
        expect(page).to_have_url(GAME)
    expect(nani.locator("#roll")).to_be_in_viewport(ratio=1)
    firefox.find("#roll")
    game_id, pages = Game.objects.get().id, {0: host, 2: nani, 3: leaver}
    rig(load(game_id), 1, position="56,56,56,45/56,56,56,12/56,56,56,49/56,56,56,10 0 0")

    def play_until(is_done):
        while not is_done(table := load(game_id)):
            if not table.seat_in_turn.has_person:
                until(lambda: load(game_id).game.version > table.game.version)
            elif table.state.turn in pages:
                act(pages, game_id)
            else:
                act_in_firefox(firefox, table.game)

    go_offline(nani)
    play_until(lambda table: table.state.turn == 2)
    nani.context.set_offline(False)
    play_until(lambda table: table.state.turn == 0)
    resign(leaver)
    expect(host.locator("#bubble")).to_contain_text("<b>Mo has left")
    leaver.close()
    play_until(lambda table: table.game.ending)

    expect(nani.locator("#prompt")).to_have_text("You and Asha win!")
    expect(host.locator(".wins")).to_have_text(["1 win", "0 wins", "1 win", "0 wins"])
    again = host.get_by_role("button", name="Play again without <b>Mo", exact=True)
    expect(again).to_be_in_viewport(ratio=1)
    again.click()
    second = load(until(lambda: Game.objects.exclude(id=game_id).first()).id)
    assert [seat.name for seat in second.seats] == ["Dev", "नानी", "", "Asha"]
    for page in (host, nani):
        expect(page).to_have_url(re.compile(second.game.id))
    until(lambda: second.game.id in firefox.driver.current_url)
    act_in_firefox(firefox, second.game)
    assert host.problems == []
    assert [problem for problem in nani.problems if "ERR_INTERNET_DISCONNECTED" not in problem] == []


def test_a_link_is_shared_and_calls_its_host_back_from_another_tab(visit):
    host = host_a_table(visit, "duel", permissions=["clipboard-read", "clipboard-write"])
    host.tap("#more-ways summary")
    press(host, "Copy link")
    expect(host.get_by_text("Link copied")).to_be_visible()
    link = host.evaluate("navigator.clipboard.readText()")
    assert link == host.url
    assert host.get_by_alt_text("QR code").evaluate("(image) => image.decode().then(() => true)")
    check_page(host)

    host.tap("#more-ways summary")
    host.evaluate("delete Navigator.prototype.share; delete Navigator.prototype.clipboard")
    press(host, "Send the link")
    expect(host.get_by_text("The link is selected")).to_be_visible()
    assert host.evaluate("getSelection().toString()") == link

    set_hidden(host, True)
    member = Member.objects.get()
    until(lambda: not is_present(member.user, seating.place_of(member.table_id)))
    friend = visit(link, PHONE, color_scheme="dark")
    expect(friend.locator("#seat-0")).to_contain_text("away")
    check_page(friend)
    join(friend, "Nani")
    expect(host).to_have_title(re.compile(r"● Nani \(here now\)"))
    check_page(friend)

    set_hidden(host, False)
    expect(host).to_have_title(re.compile("^Table"))
    press(host, "Start the game")
    expect(host).to_have_url(GAME)
    expect(friend).to_have_url(host.url)
    assert host.problems == friend.problems == []


def test_a_waiting_page_makes_no_requests_unless_it_can_have_no_connection(visit, owner, other):
    code = table_of(owner)
    page = visit_as(visit, owner, "/healthz", device=PHONE)
    reports = live_frames(page, "framesent")
    stop_time(page)
    page.goto(f"/tables/{code}/")
    until(lambda: page.evaluate("0") or reports)
    page.clock.run_for(20_000)
    assert page.evaluate("fetches") == []

    page.route_web_socket(LIVE, lambda socket: socket.close())
    page.reload()
    tables.sit(code, other)
    until(lambda: page.clock.run_for(500) or page.locator("#seat-1").get_by_text("bram").count())
    until(lambda: page.clock.run_for(500) or page.evaluate("fetches.length") > 2)
    times = page.evaluate("fetches.map((each) => each.at)")
    assert times[-1] - times[0] >= 1000 * (len(times) - 1)


def test_no_game_starts_with_someone_who_has_gone_and_if_one_does_they_are_called(visit, owner, other):
    code = table_of(owner, other)
    host, friend = (open_table(visit, code, user) for user in (owner, other))
    friend.get_by_role("link", name="Rules", exact=True).tap()
    expect(host.get_by_text("Not here just now: bram")).to_be_visible()
    expect(host.locator("#start")).to_be_disabled()

    friend.go_back()
    expect(host.locator("#start")).to_be_enabled()
    friend.get_by_role("link", name="Rules", exact=True).tap()
    expect(host.locator("#start")).to_be_disabled()
    friend.wait_for_url("/rules/")
    # As if the page's last message had been lost.
    presence.attend(other.pk, seating.place_of(code))
    catch_up(host)
    host.tap("#start")
    expect(host).to_have_url(GAME)
    expect(friend).to_have_url(host.url)
    friend.goto("/rules/")
    friend.get_by_role("link", name="Go to it").tap()
    expect(friend).to_have_url(host.url)


def test_those_who_wait_for_a_seat_are_listed_only_while_they_are_there(visit, owner, other, stranger):
    code = table_of(owner, other, seats=2)
    tables.wait_for_a_seat(code, stranger)
    silent = Presence.objects.filter(user=stranger)
    silent.update(until=timezone.now() + timedelta(hours=1))
    host, watcher = open_table(visit, code, owner), visit(f"/tables/{code}/")
    watcher.fill("#name", "Nani")
    press(watcher, "Wait for a seat")
    waiting = host.get_by_text("Waiting for a seat:")
    expect(waiting).to_contain_text(re.compile("cleo.*Nani"))
    watcher.wait_for_selector("#code")
    watcher.close()
    expect(waiting).not_to_contain_text("Nani")
    silent.update(until=timezone.now() + timedelta(seconds=2))
    expect(waiting).to_have_count(0)
    press(host, "Remove : bram")
    expect(host.locator("#seat-1")).to_contain_text("Empty")


def test_with_no_clock_a_computer_may_play_after_two_minutes_until_its_owner_is_back(visit, owner, other):
    table = rig(start(table_of(owner, other, seats=2, turn_seconds=None)), 1, 1)
    waiting = sit(visit, table, other, device=PHONE)
    expect(waiting.locator("#cover")).to_be_hidden()
    stop_time(waiting)
    waiting.reload()
    waiting.clock.fast_forward(60_000)
    expect(waiting.locator("#cover")).to_be_hidden()
    # The server's time passes first, since a page whose clock jumps asks for its board again.
    Game.objects.update(created_at=timezone.now() - COVER_AFTER, played_at=timezone.now() - COVER_AFTER)
    waiting.clock.fast_forward(61_000)
    waiting.clock.resume()
    press(waiting, "Let a computer play for ada")
    waiting.wait_for_selector(CAN_ROLL)
    expect(waiting.locator('.yard[data-seat="0"]')).to_contain_text("Computer, for ada")

    absent = sit(visit, table, owner, device=PHONE)
    press(absent, "I am back")
    expect(waiting.locator('.yard[data-seat="0"]')).to_have_text("ada")
    waiting.click(CAN_ROLL)
    absent.wait_for_selector(CAN_ROLL)
