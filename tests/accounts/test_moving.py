"""A guest's code for another device."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.utils import timezone

from accounts import tasks
from accounts.models import DeviceCode, User
from core import limits
from tests import starting
from tests.accounts.signing import Browser, become_guest, hidden_fields, sign_up

WRONG = "That code is wrong, used or too old."


@pytest.fixture
def guest(db, client):
    return become_guest(client)


def form_of(client):
    return hidden_fields(client.get("/move/"), "Get a code")


def code_of(client, form=None):
    page = client.post("/move/code/", form or form_of(client))
    return re.search(r'id="device-code".*?>(\d{4} \d{4} \d{4})<', page.text)[1]


def use(browser, code):
    return browser.post("/move/", browser.form(code=code), follow=True)


def test_a_code_signs_in_one_other_browser_and_only_by_a_post(client, guest):
    code, phone, third = code_of(client), Browser(), Browser()
    assert code.replace(" ", "") not in str(DeviceCode.objects.values().get())
    phone.get("/move/", {"code": code})
    assert get_user(phone).is_anonymous
    assert f"You are now playing as {guest.username}" in use(phone, code).text
    assert WRONG in use(third, code).text
    assert (get_user(phone), get_user(client), get_user(third).pk) == (guest, guest, None)
    assert phone.session.get_expiry_age() == client.session.get_expiry_age()


@pytest.mark.parametrize(
    "written",
    [
        lambda code: code.replace(" ", ""),
        lambda code: f"\u200f {code.replace(' ', ' - ')}\n",
        lambda code: f"The Ludo code is {code}. It lasts 10 minutes",
        lambda code: code.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")),
        lambda code: code.translate(str.maketrans("0123456789", "০১২৩৪৫৬৭৮৯")),
        lambda code: code.replace("0", "O").replace("1", "l"),
    ],
)
def test_a_code_works_as_people_type_and_paste_it(client, guest, written, monkeypatch):
    monkeypatch.setattr("accounts.moving._code", lambda guest, form_key: "012345678901")
    phone = Browser()
    use(phone, written(code_of(client)))
    assert get_user(phone) == guest


def test_a_code_lasts_ten_minutes_and_is_then_pruned(client, guest, time_machine):
    for minutes, works in ((9, True), (10, False)):
        code, phone = code_of(client), Browser()
        time_machine.move_to(timezone.now() + timedelta(minutes=minutes))
        assert (WRONG not in use(phone, code).text, get_user(phone) == guest) == (works, works)
    tasks.prune()
    assert not DeviceCode.objects.exists()


def test_a_new_code_ends_the_last_and_a_second_tap_gets_the_same_one_until_it_is_used(client, guest):
    old, form = code_of(client), form_of(client)
    code = code_of(client, form)
    assert old != code == code_of(client, form)
    assert WRONG in use(Browser(), old).text
    use(Browser(), code)
    assert code_of(client, form) != code
    assert WRONG in use(Browser(), code).text


def test_a_second_tap_on_the_new_device_works_whether_or_not_the_first_was_answered(client, guest):
    code, phone = code_of(client), Browser()
    use(phone.copy(), code)
    for _tap in range(2):
        assert WRONG not in use(phone, code).text
        assert get_user(phone) == guest


def test_a_guest_on_the_new_device_brings_their_games_and_alerts_along(client, guest, service):
    phone = Browser()
    phone.post("/accounts/preference/", phone.form(name="speed", value="fast"))
    newcomer = get_user(phone)
    game = starting.against_computers(newcomer, "one-opponent").game
    service.subscribe(phone, headers={"X-CSRFToken": phone.cookies["csrftoken"].value})
    assert "will join that guest" in phone.get("/move/").text
    use(phone, code_of(client))
    assert (get_user(phone), User.objects.count()) == (guest, 1)
    assert game.seats.filter(user=guest).exists()
    assert guest.subscriptions.get().session_key == phone.session.session_key


def test_a_code_is_not_spent_on_an_account_or_on_its_own_device(client, guest, owner):
    code, shared = code_of(client), Browser()
    shared.force_login(owner)
    assert "sign out first" in use(shared, code).text
    assert get_user(shared) == owner
    assert "own code" in client.post("/move/", {"code": code}).text
    assert shared.post("/accounts/logout/", shared.form(next="/move/")).url == "/move/"
    shared.get("/move/")
    use(shared, code)
    assert get_user(shared) == guest


def test_a_code_opens_no_account_and_no_suspended_guest(client, guest):
    code, phone = code_of(client), Browser()
    User.objects.update(is_active=False)
    assert use(phone, code).status_code == 403
    User.objects.update(is_active=True)
    sign_up(client, "dora")
    assert WRONG in use(phone, code).text
    assert client.post("/move/code/").status_code == 302


def test_guessing_is_limited_even_if_a_later_guess_is_right(client, guest, settings):
    settings.LUDO_RATE_LIMITS = True
    code, phone = code_of(client), Browser()
    for typed in ("", "1234", "\0", "1" * 13, "1" + "-" * 40_000):
        assert "A code has 12 digits." in use(phone, typed).text
    for _guess in range(limits.ATTEMPTS["wrong device codes from a network"][0]):
        assert WRONG in use(phone, "0" * 12).text
    assert "Too many wrong codes" in use(phone, code).text
    assert get_user(phone).is_anonymous


def test_asking_for_codes_is_limited(client, guest, settings, time_machine):
    settings.LUDO_RATE_LIMITS = True
    time_machine.move_to(timezone.now(), tick=False)
    allowed = limits.LIMITS["codes for another device"][0]
    assert [client.post("/move/code/").status_code for _tap in range(allowed + 1)] == [200] * allowed + [429]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_of_browsers_that_send_a_code_at_once_one_gets_in(client, guest):
    code, browsers = code_of(client), [Browser() for _browser in range(6)]

    def send(browser):
        try:
            return browser.post("/move/", browser.form(code=code)).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(browsers)) as threads:
        assert sorted(threads.map(send, browsers)) == [200] * 5 + [302]
