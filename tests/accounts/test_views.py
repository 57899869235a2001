from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.models import User
from tests.accounts.signing import (
    PASSWORD,
    become_guest,
    confirmed_account,
    link_in,
    sent_mail,
    sign_in,
    sign_up,
    signed_in,
)

pytestmark = pytest.mark.django_db
NEW = {"password1": "another good one", "password2": "another good one"}


def test_signing_up_needs_no_email(client):
    assert sign_up(client, "dora", next="/daily/").url == "/daily/"
    assert (get_user(client).username, sent_mail()) == ("dora", [])


@pytest.mark.parametrize("password", ["short", "password", "8327492387", "dorothea1"])
def test_a_weak_password_is_refused(client, password):
    assert "password1" in sign_up(client, "dorothea", password).context["form"].errors


@pytest.mark.parametrize("login", ["Dora", "dORA", "  dora ", "dora@example.com", " DORA@Example.com "])
def test_signing_in_takes_a_name_or_email_and_forgives_case_and_spaces(client, login):
    sign_up(Client(), "Dora", email="Dora@example.com")
    sign_in(client, login)
    assert get_user(client).username == "Dora"
    assert "dora" not in str(dict(client.session)).lower()


@pytest.mark.parametrize(("login", "password"), [("cleo", "wrong"), ("cIeo", PASSWORD), ("nobody", PASSWORD)])
def test_a_wrong_name_or_password_signs_nobody_in(client, stranger, login, password):
    assert "do not match" in sign_in(client, login, password).text
    assert get_user(client).is_anonymous


def test_signing_in_never_leads_to_another_site(client, owner):
    assert sign_in(client, "ada", QUERY_STRING="next=https://example.com/").url == "/"
    assert client.get("/accounts/login/?next=https://example.com/").url == "/"


def test_guessing_is_stopped_on_the_site_and_in_the_admin_alike(client):
    User.objects.create_superuser("boss", password=PASSWORD)
    for _guess in range(5):
        sign_in(client, "boss", "wrong")
        client.post("/admin/login/", {"username": "BOSS", "password": "wrong"})
    assert "Too many wrong passwords" in sign_in(client, "boss").text
    assert "Too many wrong" in client.post("/admin/login/", {"username": "boss", "password": PASSWORD}).text


def test_a_forwarding_header_does_not_dodge_a_limit(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    client.post("/accounts/signup/", headers={"X-Forwarded-For": "192.0.2.1"})
    refused = client.post("/accounts/signup/", headers={"X-Forwarded-For": "192.0.2.2"})
    assert refused.status_code == 429
    assert "Too many requests. Please wait a moment." in refused.text


def test_only_a_post_signs_out(owner):
    client = signed_in(owner)
    assert client.get("/accounts/logout/").status_code == 200
    assert get_user(client) == owner
    client.post("/accounts/logout/")
    assert get_user(client).is_anonymous


def test_a_guest_cannot_lose_their_games_by_signing_out(client):
    guest = become_guest(client)
    assert client.post("/accounts/logout/").url == "/accounts/settings/"
    assert get_user(client) == guest


@pytest.mark.parametrize("path", ["email", "password/change", "password/set", "tokens", "name"])
def test_a_guest_is_sent_to_sign_in_for_what_only_accounts_have(client, path):
    become_guest(client)
    assert client.post(f"/accounts/{path}/", NEW).url.startswith("/accounts/login/")


def test_changing_the_password_signs_out_other_devices(owner):
    here, there = signed_in(owner), signed_in(owner)
    here.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})
    assert (get_user(here), get_user(there).is_anonymous) == (owner, True)
    assert sign_in(there, "ada", NEW["password1"]).status_code == 302


def test_a_reset_link_works_once_and_leaves_a_guest_their_session(client):
    confirmed_account("dora", "dora@example.com")
    guest = become_guest(client)
    client.post("/accounts/password/reset/", {"email": "dora@example.com"})
    link = link_in(sent_mail()[-1])
    assert client.post(client.get(link).url, NEW).url == "/accounts/login/"
    assert get_user(client) == guest
    assert "has been used" in client.get(link).text
    assert sign_in(client, "dora", NEW["password1"]).status_code == 302


def test_a_reset_link_lasts_three_hours(client):
    confirmed_account("dora", "dora@example.com")
    client.post("/accounts/password/reset/", {"email": "dora@example.com"})
    link = link_in(sent_mail()[-1])
    with time_machine.travel(timezone.now() + timedelta(hours=3, minutes=1)):
        assert "too old" in client.get(link).text


def test_an_unknown_email_gets_the_same_answer_and_no_mail(client):
    response = client.post("/accounts/password/reset/", {"email": "nobody@example.com"}, follow=True)
    assert "a link is on its way" in response.text
    assert sent_mail() == []


def test_an_email_is_set_with_the_password_confirmed_and_removed(owner):
    client, address = signed_in(owner), {"email": "ada@example.com"}
    wrong = client.post("/accounts/email/", {**address, "action_add": "", "password": "wrong"})
    assert "not your password" in wrong.text
    assert sent_mail() == []
    client.post("/accounts/email/", {**address, "action_add": "", "password": PASSWORD})
    assert "ada@example.com" in client.get(link_in(sent_mail()[0])).text
    client.post(link_in(sent_mail()[0]))
    assert get_user(client).email == "ada@example.com"
    client.post("/accounts/email/", {**address, "action_remove": ""})
    assert (get_user(client).email, owner.emailaddress_set.count()) == ("", 0)
