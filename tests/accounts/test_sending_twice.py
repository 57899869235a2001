"""Forms that are sent twice, and pages that are open in another tab."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.contrib.auth import get_user
from django.db import connection

from accounts import guests, tokens
from accounts.models import ApiToken, User
from games.models import Game, Seat
from lobby.models import Member
from tests.accounts.signing import (
    PASSWORD,
    Browser,
    ask_for_reset,
    confirmed_account,
    hidden_fields,
    link_in,
    sent_mail,
)
from tests.lobby.sitting import table_of

pytestmark = pytest.mark.django_db(transaction=True)
DORA = {"username": "dora", "email": "dora@example.com", "password1": PASSWORD, "password2": PASSWORD}
ADA = {"login": "ada", "password": PASSWORD}
NEW = {"password1": "another good one", "password2": "another good one"}


def one_after_the_other(browser, path, fields):
    browser.copy().post(path, browser.form(**fields))
    return browser.post(path, browser.form(**fields), follow=True)


def at_once(browser, path, fields):
    start, form = Barrier(2), browser.form(**fields)

    def send(sender):
        try:
            start.wait()
            return sender.post(path, form)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        _cancelled, answer = pool.map(send, [browser.copy(), browser])
    return browser.get(answer.url, follow=True) if answer.status_code == 302 else answer


@pytest.fixture(params=[one_after_the_other, at_once])
def twice(request):
    """Send a form twice, so that only the second answer reaches the browser. Gives the page that it shows."""
    return lambda browser, path, **fields: request.param(browser, path, fields)


@pytest.fixture
def visitor():
    return Browser()


def send(browser, path, **fields):
    return browser.post(path, browser.form(**fields))


def start_game(browser):
    send(browser, "/games/new/", mode="quick")
    return get_user(browser)


def test_a_visitor_who_joins_the_queue_twice_is_one_guest_and_is_not_paired(twice, visitor):
    twice(visitor, "/queue/")
    assert (User.objects.get(), Game.objects.count()) == (get_user(visitor), 0)


def test_a_visitor_who_takes_a_seat_twice_is_in_it(twice, visitor, owner):
    twice(visitor, f"/tables/{table_of(owner, seats=2)}/sit/")
    assert User.objects.get(is_guest=True) == get_user(visitor) == Member.objects.get(seat=1).user


def test_two_browsers_are_two_guests():
    assert start_game(Browser()) != start_game(Browser())


def test_a_second_tap_finds_its_guest_for_two_minutes_only(visitor, time_machine):
    guest = start_game(visitor.copy())
    time_machine.move_to(guest.date_joined + timedelta(seconds=119), tick=False)
    assert start_game(visitor.copy()) == guest
    time_machine.shift(2)
    assert start_game(visitor) != guest


@pytest.mark.parametrize("path", ["/queue/", "/accounts/export/", "/language/"])
def test_the_csrf_cookie_finds_no_guest_through_another_form(visitor, path):
    guest = start_game(visitor.copy())
    send(visitor, path)
    assert get_user(visitor) != guest


def test_once_a_guest_has_their_session_a_late_tap_is_neither_that_guest_nor_another(visitor, time_machine):
    late = visitor.copy()
    guest = start_game(visitor)
    visitor.get("/rules/")
    answer = send(late, "/games/new/", mode="quick")
    assert "sessionid" not in answer.cookies
    assert (User.objects.get(), get_user(visitor)) == (guest, guest)

    time_machine.move_to(guest.date_joined + guests.FOUND_FOR)
    time_machine.shift(1)
    other = start_game(late)
    assert (other.is_guest, other == guest) == (True, False)
    late.get("/rules/")
    assert User.objects.get(browser_key__startswith="-") == other


@pytest.mark.parametrize("was_guest", [False, True])
def test_signing_up_twice_signs_in_to_the_one_account(twice, visitor, was_guest):
    if was_guest:
        start_game(visitor)
    page = twice(visitor, "/accounts/signup/", **DORA, next="/rules/")
    assert (page.request["PATH_INFO"], "You are signed in as dora" in page.text) == ("/rules/", True)
    assert User.objects.get() == get_user(visitor)
    assert Seat.objects.filter(user=get_user(visitor)).count() == was_guest
    assert len(sent_mail()) == 1


@pytest.mark.parametrize("was_guest", [False, True])
def test_signing_in_twice_signs_in(twice, visitor, owner, was_guest):
    if was_guest:
        start_game(visitor)
    twice(visitor, "/accounts/login/", **ADA)
    assert User.objects.get() == get_user(visitor) == owner
    assert Seat.objects.filter(user=owner).count() == was_guest


def test_the_cookies_that_made_an_account_do_not_open_it_without_its_password(visitor):
    later_user = visitor.copy()
    start_game(visitor)
    send(visitor, "/accounts/signup/", **DORA)
    assert "That name is taken" in send(later_user, "/accounts/signup/", **DORA | NEW).text
    assert send(later_user, "/accounts/password/change/", **DORA | NEW).url.startswith("/accounts/login/")
    assert get_user(later_user).is_anonymous
    assert start_game(later_user).is_guest


def test_signing_up_from_another_browser_never_tries_the_accounts_password(visitor):
    send(visitor, "/accounts/signup/", **DORA)
    assert "That name is taken" in send(Browser(), "/accounts/signup/", **DORA).text


def test_a_form_in_the_history_cannot_sign_in_again_after_signing_out(visitor, owner):
    old_form = visitor.form(**ADA)
    visitor.post("/accounts/login/", old_form)
    send(visitor, "/accounts/logout/")
    page = visitor.post(
        "/accounts/login/", old_form, headers={"Referer": "http://testserver/accounts/login/"}
    )
    assert (page.status_code, get_user(visitor).is_anonymous) == (403, True)
    assert PASSWORD not in page.text
    assert 'href="http://testserver/accounts/login/">Back to the page' in page.text


def test_changing_the_password_twice_says_so_and_stays_signed_in(twice, visitor, owner):
    send(visitor, "/accounts/login/", **ADA)
    change = {"username": "ada", "oldpassword": PASSWORD, **NEW}
    assert "Your password is changed" in twice(visitor, "/accounts/password/change/", **change).text
    assert get_user(visitor).check_password(NEW["password1"])
    assert send(visitor, "/accounts/password/change/", **change).url == "/accounts/settings/"


def test_resetting_the_password_twice_says_that_it_is_changed(twice, visitor):
    confirmed_account("dora", "dora@example.com")
    ask_for_reset("dora@example.com")
    path = visitor.get(link_in(sent_mail()[-1])).url
    assert "Your password is changed" in twice(visitor, path, username="dora", **NEW).text
    assert "has been used" in send(visitor, path, **DORA).text
    assert User.objects.get().check_password(NEW["password1"])


def test_giving_and_confirming_an_email_twice_works(twice, visitor, owner):
    send(visitor, "/accounts/login/", **ADA)
    page = twice(visitor, "/accounts/email/", email="ada@example.com", password=PASSWORD, action_add="")
    assert "We are sending a link to ada@example.com" in page.text
    (mail,) = sent_mail()
    assert "ada@example.com is confirmed" in twice(visitor, link_in(mail)).text


def test_making_a_token_twice_shows_the_one_token(twice, visitor, owner):
    for _token in range(tokens.MOST - 1):
        tokens.issue(owner, "bot")
    send(visitor, "/accounts/login/", **ADA)
    form = hidden_fields(visitor.get("/accounts/settings/"), "Make a token") | {"name": "bot"}
    page = twice(visitor, "/accounts/tokens/", **form)
    token = re.search(r"ludo_[\w-]{43}", page.text)[0]
    assert (tokens.owner(token), ApiToken.objects.count()) == (owner, tokens.MOST)
    assert token in send(visitor, "/accounts/tokens/", **form).text
    assert hidden_fields(page, "Make a token")["form_key"] != form["form_key"]


def test_a_revoked_token_does_not_come_back_with_its_form(owner):
    token = tokens.issue(owner, "bot", "the same key")
    ApiToken.objects.all().delete()
    assert tokens.issue(owner, "bot", "the same key") != token


@pytest.mark.parametrize(("path", "fields"), [("/accounts/signup/", DORA), ("/accounts/login/", ADA)])
def test_an_open_form_works_as_the_account_after_signing_in_in_another_tab(visitor, owner, path, fields):
    open_form = hidden_fields(visitor.get("/accounts/settings/"), "Save preferences")
    start_game(visitor)
    slow_tab = visitor.copy()
    send(visitor, path, **fields)
    # The other tab asked with the guest's session. Its late answer must not take the new cookie away.
    assert "sessionid" not in slow_tab.get("/rules/").cookies
    visitor.post("/accounts/settings/", open_form | {"speed": "fast", "pause": "none", "theme": "dark"})
    assert (get_user(visitor).is_guest, get_user(visitor).theme) == (False, "dark")


@pytest.mark.parametrize("cookies_cleared", [False, True])
def test_a_stale_form_can_be_sent_again_with_what_was_typed(visitor, owner, cookies_cleared):
    send(visitor, "/accounts/login/", **ADA)
    old_form = visitor.form(mode="quick", note='"<b>')
    send(visitor, "/accounts/logout/")
    if cookies_cleared:
        visitor.cookies.clear()
    page = visitor.post("/games/new/", old_form)
    assert (page.status_code, "needs cookies" in page.text) == (403, cookies_cleared)
    again = hidden_fields(page, "Send it again")
    assert again["note"] == '"<b>'
    assert visitor.post("/games/new/", again).url == Game.objects.get().get_absolute_url()


def test_another_sites_form_is_never_offered_again(visitor):
    elsewhere = {"Origin": "http://example.com", "Referer": "http://example.com/"}
    page = visitor.post("/games/new/", {"mode": "quick"}, headers=elsewhere)
    assert page.status_code == 403
    assert not any(text in page.text for text in ("Send it again", "example.com"))
