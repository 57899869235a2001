import json

import pytest
from django.contrib.auth.hashers import make_password
from playwright.sync_api import expect

from accounts.models import User
from games.models import Game
from games.services import actions
from players.services import moderation
from tests import starting
from tests.accounts.mail_server import link_in, running
from tests.accounts.signing import PASSWORD
from tests.browser.audits import check_page
from tests.browser.table import unfold
from tests.live import until
from tests.ludo_site.histories import make_moderator

NARROWEST = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}


pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH")


@pytest.fixture(scope="module")
def smtp():
    with running() as smtp:
        yield smtp


@pytest.fixture
def site_environment(smtp):
    return {"EMAIL_URL": smtp.url}


def submit(page, button, **fields):
    for name, value in fields.items():
        page.fill(f"main [name={name}], #content [name={name}]", value)
    with page.expect_navigation():
        page.get_by_role("button", name=button).click()


def test_a_guest_signs_up_keeps_their_game_and_in_the_end_deletes_it_all(visit, smtp, other):
    page = visit("/", NARROWEST)
    submit(page, "Play the computer")
    game = Game.objects.get()
    duel = starting.start("duel", [other, game.seats.get(index=0).user]).game
    actions.resign(duel.id, other)
    page.goto("/accounts/settings/")
    unfold(page, "Account")
    check_page(page)
    page.get_by_role("link", name="Create an account").click()
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    submit(page, "Create my account", username="BRAM", email="\u200eDora@example.com.", **passwords)
    expect(page.get_by_text("That name is taken.")).to_be_visible()
    check_page(page)
    submit(page, "Create my account", username="Dora_the_wanderer_99", **passwords)

    page.get_by_role("link", name="Dora_the_wanderer_99").click()
    expect(page.locator(f'.history a[href="/games/{game.id}/"]')).to_contain_text("In play")
    check_page(page)
    link = link_in(until(lambda: smtp.received)[-1])
    page.goto(link)
    check_page(page)
    other_device = visit(link, NARROWEST)
    check_page(other_device)
    submit(other_device, "Yes, confirm it", password=PASSWORD)
    expect(other_device.get_by_text("dora@example.com is confirmed.")).to_be_visible()
    page.goto("/accounts/settings/")
    unfold(page, "Preferences")
    page.get_by_label("Dark").check()
    submit(page, "Save preferences")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    unfold(page, "API tokens")
    submit(page, "Make a token", name="my bot")
    expect(page.locator("#new-token")).to_contain_text("ludo_")
    check_page(page)
    unfold(page, "Your data")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my data").click()
    assert json.loads(download.value.path().read_text())["account"]["email"] == "dora@example.com"

    for path in (
        "/accounts/email/",
        "/accounts/password/change/",
        "/about/",
        "/privacy/",
        "/accounts/delete/",
    ):
        page.goto(path)
        check_page(page)
    submit(page, "Delete my account", password=PASSWORD)
    expect(page.get_by_text("Your data is deleted.")).to_be_visible()
    assert (User.objects.get(), Game.objects.get()) == (other, duel)
    assert page.problems == []


def test_a_moderator_suspends_a_player_who_then_reads_why(visit, owner):
    make_moderator()
    # The real site does not know the tests' quick hasher.
    User.objects.update(password=make_password(PASSWORD, hasher="pbkdf2_sha256"))
    staff = visit("/admin/accounts/user/?q=ada")
    submit(staff, "Log in", username="mona", password=PASSWORD)
    staff.get_by_role("link", name="ada", exact=True).click()
    staff.get_by_role("link", name="Suspend", exact=True).click()
    submit(staff, "Suspend", reason="Played the daily from two accounts.")
    expect(staff.locator(".field-record")).to_contain_text("by mona")
    assert staff.problems == []

    player = visit("/accounts/login/", NARROWEST)
    check_page(player)
    submit(player, "Sign in", login=" ADA ", password=PASSWORD)
    expect(player.get_by_text("Played the daily from two accounts.")).to_be_visible()
    check_page(player)


def test_a_guest_who_is_suspended_at_the_board_is_told_why_at_their_next_tap(visit):
    page = visit("/", NARROWEST)
    submit(page, "Play the computer")
    expect(page.locator("#roll")).to_be_enabled()
    moderation.impose(make_moderator(), User.objects.get(is_guest=True), "suspend", "Rude to other players.")
    # The board may have heard already, and left.
    page.evaluate("document.querySelector('#roll')?.click()")
    expect(page.get_by_role("heading", name="Account suspended")).to_be_visible()
    expect(page.get_by_text("Rude to other players.")).to_be_visible()
    check_page(page)
    page.get_by_role("link", name="Who runs this site").click()
    expect(page).to_have_url("/about/#contact")
    page.goto("/")
    submit(page, "Sign out")
    expect(page.get_by_role("button", name="Play the computer")).to_be_visible()
