import re

from playwright.sync_api import expect

from accounts.models import User
from daily.models import League
from tests.accounts.signing import PASSWORD
from tests.browser.audits import check_page
from tests.browser.conftest import PHONE
from tests.browser.table import sign_in
from tests.daily.leagues.playing import play_and_resign
from tests.ludo_site.histories import make_moderator


def test_a_league_is_made_a_visitor_signs_up_to_join_it_and_two_games_are_compared(visit, owner):
    host = visit("/healthz", PHONE)
    sign_in(host, owner)
    host.goto("/daily/")
    host.get_by_role("link", name="Start a league").click()
    host.get_by_label("The league’s name").fill("Friday <club>")
    host.get_by_role("button", name="Make the league").dblclick()
    link = host.get_by_label("Send this link").input_value()
    assert link.endswith(League.objects.get().get_absolute_url())

    page = visit(link, PHONE)
    page.get_by_role("link", name="Create an account").click()
    for field, value in {"username": "dora", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={field}]", value)
    page.get_by_role("button", name="Create my account").click()
    page.get_by_role("button", name="Join the league").click()
    expect(page.locator("#month tbody tr")).to_have_count(2)

    play_and_resign(owner, choice=0)
    own = play_and_resign(User.objects.get(username="dora"), choice=-1)
    page.goto(own.game.get_absolute_url())
    page.get_by_role("link", name=re.compile("Friday <club> Rank 1 of 2")).click()
    page.locator("#day tr", has_text="ada").get_by_role("link", name="Resigned").click()
    expect(page.locator(".two-choices .trail")).to_have_count(2)
    page.get_by_role("link", name="Show in the replay").click()
    expect(page.locator("#replay-said")).to_contain_text("ada")
    check_page(page)
    assert host.problems == page.problems == []


def test_the_admin_draws_a_light_board_in_both_of_its_themes(visit, game):
    page = visit("/healthz")
    sign_in(page, make_moderator())
    page.goto(f"/admin/games/game/{game.game.id}/change/")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator(".board .ground").first).to_have_css("fill", "rgb(255, 254, 250)")
    assert page.problems == []
