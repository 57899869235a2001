"""A second tap on a slow line, and a second tab, in a real browser."""

import httpx
import pytest
from playwright.sync_api import expect

from accounts.models import ApiToken, User
from games.models import Game
from lobby.models import Member
from tests.accounts.signing import PASSWORD
from tests.browser.conftest import PHONE
from tests.browser.network import intercept
from tests.browser.table import unfold
from tests.browser.test_accounts import submit
from tests.live import until
from tests.lobby.sitting import table_of

DORA = {"username": "dora", "password1": PASSWORD, "password2": PASSWORD}
NO_SCRIPTS = {"java_script_enabled": False}


def tap_twice(page, button, **fields):
    """The site handles the first tap, but the second tap cancels its answer, cookies and all."""
    for name, value in fields.items():
        page.fill(f"main [name={name}]", value)
    target = page.get_by_role("button", name=button)
    target.scroll_into_view_if_needed()
    box, held = target.bounding_box(), []
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    intercept(page, "**/*", lambda route: held.append(route.request), times=1)
    page.touchscreen.tap(*spot)
    (first,) = until(lambda: page.context.cookies() and held)
    headers = {"Content-Type": first.headers["content-type"]}
    with httpx.Client(cookies=cookies, headers=headers, trust_env=False, timeout=30) as line:
        assert line.post(first.url, content=first.post_data).status_code < 400
    with page.expect_event("load"):
        page.touchscreen.tap(*spot)


def test_a_visitor_who_taps_everything_twice_is_one_player_with_one_seat_and_one_token(visit, owner):
    page = visit("/lobby/", PHONE, **NO_SCRIPTS)
    tap_twice(page, "Find an opponent")
    assert User.objects.filter(is_guest=True).count() == 1
    page.close()

    page = visit(f"/tables/{table_of(owner, seats=2)}/", PHONE, **NO_SCRIPTS)
    tap_twice(page, "Join the table", name="Nani")
    guest = Member.objects.exclude(user=owner).get(name="Nani", seat=1).user
    assert (User.objects.filter(is_guest=True).count(), Member.objects.count()) == (2, 2)

    page.goto("/accounts/signup/")
    tap_twice(page, "Create my account", **DORA)
    expect(page.get_by_text("You are signed in as dora.")).to_be_visible()
    assert User.objects.get(username="dora") == guest

    page.goto("/accounts/settings/")
    unfold(page, "API tokens")
    tap_twice(page, "Make a token", name="my bot")
    token = page.inner_text("#new-token")
    page.reload()
    assert (page.inner_text("#new-token"), ApiToken.objects.count()) == (token, 1)
    submit(page, "Español")
    expect(page).to_have_url("/accounts/settings/")
    expect(page.locator("html")).to_have_attribute("lang", "es")


@pytest.mark.parametrize("scripts", [True, False])
def test_open_pages_go_on_working_after_signing_up_and_out_in_another_tab(visit, scripts):
    board = visit("/", PHONE, java_script_enabled=scripts)
    submit(board, "Play the computer")
    daily, home, other_tab = (board.context.new_page() for _tab in range(3))
    daily.goto("/daily/")
    home.goto("/")
    other_tab.goto("/accounts/signup/")
    submit(other_tab, "Create my account", **DORA)

    board.bring_to_front()
    board.click("#roll")
    until(lambda: Game.objects.get().version)
    submit(daily, "Play today’s game")
    assert Game.objects.filter(seats__user__username="dora").count() == 2

    other_tab.goto("/accounts/settings/")
    unfold(other_tab, "Account")
    submit(other_tab, "Sign out")
    submit(home, "Play the computer")
    # A script may have refreshed the form's token. Otherwise the site offers the form again.
    if not scripts or "/play/" in home.url:
        submit(home, "Send it again")
    expect(home.locator("#roll")).to_be_visible()
