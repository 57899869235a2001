import re

from playwright.sync_api import expect

from tests.browser.audits import check_page
from tests.browser.conftest import PHONE
from tests.browser.table import sign_in
from tests.daily.leagues.playing import play_and_resign
from tests.ludo_site.histories import make_moderator
from tests.rooms.forming import room_of


def test_two_members_daily_games_are_compared(visit, owner, other):
    room_of(owner, other, name="Friday <club>")
    page = visit("/healthz", PHONE)
    sign_in(page, other)
    play_and_resign(owner, choice=0)
    own = play_and_resign(other, choice=-1)
    page.goto(own.game.get_absolute_url())
    page.get_by_role("link", name=re.compile("Friday <club> Rank 1 of 2")).click()
    page.locator("#day tr", has_text="ada").get_by_role("link", name="Resigned").click()
    expect(page.locator(".two-choices .trail")).to_have_count(2)
    page.get_by_role("link", name="Show in the replay").click()
    expect(page.locator("#replay-said")).to_contain_text("ada")
    check_page(page)
    assert page.problems == []


def test_the_admin_draws_a_light_board_in_both_of_its_themes(visit, game):
    page = visit("/healthz")
    sign_in(page, make_moderator())
    page.goto(f"/admin/games/game/{game.game.id}/change/")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator(".board .squares").first).to_have_css("fill", "rgb(255, 255, 255)")
    assert page.problems == []
