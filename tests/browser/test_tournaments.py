"""A tournament, hosted on a desktop and played from phones."""

import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Presence
from games.models import Game
from games.services import actions
from tests import starting
from tests.browser.audits import check_page
from tests.browser.conftest import PHONE
from tests.browser.network import catch_up
from tests.browser.table import GAME, act, press, resign, stop_time, visit_as
from tests.games.playing import once_both_have_rolled
from tests.lobby.sitting import guest, table_of
from tests.tournaments import running
from tournaments.models import Tournament
from tournaments.services import entries, hosting

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
ROWS_IN_VIEW = """() => [...document.querySelectorAll(".standings tbody tr")].flatMap((row, index) => {
  const { top, bottom } = row.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight ? [index] : [];
})"""


LINES_OF = """(selector) => {
  const range = new Range();
  range.selectNodeContents(document.querySelector(selector));
  return range.getClientRects().length;
}"""
CUT_SHORT = (
    "(names) => names.filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.textContent)"
)
# Safari's rule: no lock until one has been asked for in a gesture. Playwright's own calls count as gestures.
SAFARIS_WAKE_LOCK = """{
  let isAllowed = false;
  window.locks = 0;
  navigator.wakeLock.request = async () => {
    isAllowed ||= window.event?.type === "click";
    if (!isAllowed) throw new DOMException("Permission was denied", "NotAllowedError");
    const lock = new EventTarget();
    lock.release = () => (locks--, lock.dispatchEvent(new Event("release")));
    locks++;
    return lock;
  };
}"""


def join(page, name):
    page.fill("#name", name)
    page.dblclick("#join")
    expect(page.locator(".entrants .mine")).to_contain_text(name)
    return page


def test_a_host_sets_it_up_and_two_phones_are_taken_to_their_seats_and_to_the_podium(visit):
    day = (timezone.now() + timedelta(days=3)).date()
    host = visit("/", timezone_id="Asia/Kathmandu")
    host.get_by_role("link", name="Tournaments").click()
    host.get_by_role("link", name="Host a tournament").click()
    host.fill("#title", "Club night")
    host.click("#rules > summary")
    host.check("[name=rules][value=blitz]")
    host.click("#more > summary")
    host.fill("#starts-at", f"{day}T19:00")
    check_page(host)
    press(host, "Make the tournament")
    expect(host.locator("time")).to_contain_text("7:00")
    code = Tournament.objects.get(starts_at__hour=13, starts_at__minute=15).code

    asha = join(visit(host.url, SMALL_PHONE, timezone_id="Asia/Tokyo", color_scheme="dark"), "Asha")
    expect(asha.locator("time")).to_contain_text("10:15")
    check_page(asha)
    nani = join(visit(host.url, PHONE), "नानी")
    nani.goto("/rules/")
    expect(host.locator("#count")).to_have_text("2 entrants, 2 here now")
    press(host, "Start it now")
    for page in (asha, nani):
        page.wait_for_url(GAME)
    host.get_by_role("link", name="Big screen").click()
    expect(host.locator(".live-boards a")).to_contain_text("नानी")
    check_page(host)

    game = Game.objects.get()
    by_name = {"Asha": asha, "नानी": nani}
    act([by_name[user.nickname] for user in running.players_in(game.id)], game.id)
    resign(nani)
    expect(asha.locator("#next")).to_contain_text("You have won the tournament!")
    expect(host.locator(".podium .rank-1")).to_contain_text("Asha")
    nani.click("#to-tournament")
    expect(nani).to_have_url(re.compile(f"/tournaments/{code}/$"))
    expect(nani.locator("#next")).to_contain_text("You are number 2 of 2.")
    check_page(nani)
    assert host.problems + asha.problems + nani.problems == []


def test_entrants_on_a_tables_page_and_on_a_duels_end_screen_are_taken_to_their_game(
    visit, owner, other, stranger
):
    duel = once_both_have_rolled(starting.start("duel", [owner, other])).game
    actions.resign(duel.id, owner)
    code, table = running.tournament_of(stranger, [owner, other]), table_of(owner)
    # From here on, only their pages say that they are there.
    Presence.objects.all().delete()
    at_table = visit_as(visit, owner, f"/tables/{table}/")
    after_duel = visit_as(visit, other, duel.get_absolute_url())
    expect(after_duel.locator("#rematch")).to_be_visible()
    host = visit_as(visit, stranger, f"/tournaments/{code}/")
    expect(host.locator("#count")).to_have_text("2 entrants, 2 here now")
    press(host, "Start it now")
    expect(at_table).to_have_url(GAME)
    (game_id,) = running.running_games(code)
    for page in (at_table, after_duel):
        expect(page).to_have_url(f"/games/{game_id}/")
        assert page.problems == []


def test_a_big_screen_shows_every_row_in_turn_unless_someone_is_using_it(visit, owner):
    code = running.started(owner, running.people(40), "rounds", 4)
    screen = visit("/healthz")
    stop_time(screen)
    screen.goto(f"/tournaments/{code}/screen/")
    seen, turns = set(), 0
    while not turns or screen.evaluate("scrollY"):
        seen |= {*screen.evaluate(ROWS_IN_VIEW)}
        expect(screen.locator("h1")).to_be_in_viewport(ratio=1)
        screen.clock.fast_forward(10_000)
        turns += 1
        assert turns < 10
    assert seen == {*range(40)}
    screen.keyboard.press("Shift")
    screen.clock.fast_forward(10_000)
    assert screen.evaluate("scrollY") == 0


def test_the_results_are_whole_on_a_small_phone_and_on_a_big_screen(visit, owner):
    code = running.tournament_of(owner, [], "rounds", 4, rounds=1)
    for number in range(4):
        entries.join(code, guest(number), "Christopher Robinson")
    path = f"/tournaments/{code}/"
    page = visit(f"{path}screen/", {"viewport": {"width": 1920, "height": 1080}}, reduced_motion="reduce")
    assert page.evaluate(LINES_OF, ".address strong") == 1
    hosting.start(code, owner)
    running.play_round(code)
    catch_up(page)
    expect(page.locator(".podium")).to_be_visible()
    first, second, third = (step.bounding_box()["height"] for step in page.locator(".podium .block").all())
    assert min(first / second, second / third) > 1.3

    page.set_viewport_size(SMALL_PHONE["viewport"])
    page.goto(path)
    for heading in ("Points", "Missed", "Rivals", "Accuracy"):
        expect(page.get_by_role("columnheader", name=heading)).to_be_visible()
    assert page.locator(".tournament bdi:visible").evaluate_all(CUT_SHORT) == []
    check_page(page)


def test_a_waiting_entrants_screen_is_kept_on_after_a_tap_or_the_page_says_that_it_cannot_be(visit, owner):
    path = f"/tournaments/{running.tournament_of(owner, [])}/"
    page = visit(path, PHONE)
    page.add_init_script(SAFARIS_WAKE_LOCK)
    join(page, "Asha")
    for address in (path, "/rules/"):
        page.goto(address)
        page.get_by_role("button", name="Tap to keep the screen on").tap()
        expect(page.locator(".screen-on:visible")).to_have_count(0)
        assert page.evaluate("locks") == 1
    page.add_init_script("delete Navigator.prototype.wakeLock")
    page.goto(path)
    expect(page.get_by_text("This browser cannot keep the screen on.")).to_be_visible()
    assert page.problems == []
