from playwright.sync_api import expect

from games.services.loading import load
from tests.browser.conftest import PHONE
from tests.browser.network import catch_up
from tests.browser.table import CAN_CHOOSE, STILL, set_hidden, shows, stop_time, visit_as
from tests.games.playing import move
from tests.games.slow import OPEN, slow_game

NOTE_BADGES = "navigator.setAppBadge = async (count) => { document.documentElement.dataset.badge = count; }"


def test_a_player_comes_back_sees_what_happened_moves_and_goes_on_to_the_next_game(visit, site, owner, other):
    first = move(slow_game(other, owner, rolls=(3, 2, 1, 4), position=OPEN), 1)
    second = slow_game(owner, other, rolls=(1,), position=OPEN, hours=72)
    page = visit_as(visit, owner, "/healthz", device=PHONE)
    page.add_init_script(NOTE_BADGES)
    page.goto("/")
    expect(page.locator("#turns-heading")).to_have_text("Your turn 2")
    expect(page.locator("html")).to_have_attribute("data-badge", "2")

    stop_time(page)
    page.locator(".turns .entry").first.tap()
    expect(page.get_by_text("Since your last move")).to_be_visible()
    token = page.locator('[data-token="0-1"]')
    before = token.get_attribute("transform")
    page.keyboard.press("Enter")
    page.wait_for_selector(CAN_CHOOSE)
    assert token.get_attribute("transform") != before
    expect(page.locator("#announcer")).to_contain_text("bram rolled 3.")
    expect(page.locator("#time-left")).to_contain_text("hours left")
    # With time stopped, a second replay would never end.
    with page.expect_response("**/replaying.*") as script:
        page.reload()
    page.evaluate("(address) => import(address)", script.value.url)
    page.locator(CAN_CHOOSE).first.tap()
    page.clock.resume()
    shows(page, first.game.version + 1)
    expect(page.locator("#next-game")).to_have_text("Next game 1")
    expect(page.locator("html")).to_have_attribute("data-badge", "1")
    expect(page.get_by_text("Get an alert when it is your turn.")).to_be_visible()

    # What happens while the page is out of sight is played when it is back.
    set_hidden(page, True)
    moved = move(load(first.game.id), 0)
    catch_up(page)
    expect(page.locator("#skip-replay")).to_be_visible()
    expect(page.locator(f"{STILL} #prompt")).to_have_text("bram’s turn")
    set_hidden(page, False)
    shows(page, moved.game.version)
    page.locator(CAN_CHOOSE).first.tap()
    page.tap("#next-game")
    page.wait_for_url(f"**{second.game.get_absolute_url()}")
    assert page.problems == []
