"""A new SECRET_KEY, with the old one in SECRET_KEY_FALLBACKS for a while."""

import secrets

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts import passwords, tokens
from accounts.models import User
from tests.accounts.signing import (
    Browser,
    ask_for_reset,
    become_guest,
    confirmed_account,
    link_in,
    sent_mail,
    sign_up,
    signed_in,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def change_key(settings):
    def change():
        settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = secrets.token_hex(32), [settings.SECRET_KEY]

    return change


def seen_as(client):
    return client.get("/rules/").wsgi_request.user


@pytest.mark.parametrize("path", ["/rules/", "/api/v1/games/"])
def test_after_one_visit_a_guest_no_longer_needs_the_old_key(client, change_key, settings, path):
    guest = become_guest(client)
    change_key()
    assert client.get(path).status_code == 200
    settings.SECRET_KEY_FALLBACKS = []
    assert seen_as(client) == guest


def test_a_guest_whose_first_answer_under_the_new_key_is_lost_is_still_that_guest(change_key, settings):
    browser = Browser()
    browser.post("/games/new/", browser.form(mode="quick"))
    change_key()
    browser.copy().get("/rules/")
    settings.SECRET_KEY_FALLBACKS = []
    assert seen_as(browser) == User.objects.get()


def test_a_session_is_moved_once(client, change_key, django_assert_num_queries):
    become_guest(client)
    change_key()
    client.get("/rules/")
    with django_assert_num_queries(1):
        client.session.load()


def test_a_session_that_a_new_password_ended_stays_ended(owner, change_key):
    client = signed_in(owner)
    passwords.change(owner, "another good one")
    change_key()
    assert seen_as(client).is_anonymous


def test_a_suspended_player_is_still_known(client, change_key, settings):
    guest = become_guest(client)
    User.objects.update(is_active=False)
    change_key()
    assert "Account suspended" in client.get("/").text
    settings.SECRET_KEY_FALLBACKS = []
    User.objects.update(is_active=True)
    assert seen_as(client) == guest


def test_a_fallback_that_is_set_late_still_finds_the_session(client, settings):
    guest, old = become_guest(client), settings.SECRET_KEY
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = secrets.token_hex(32), [secrets.token_hex(32)]
    assert seen_as(client).is_anonymous
    settings.SECRET_KEY_FALLBACKS = [old]
    assert seen_as(client) == guest


def test_a_second_tap_across_the_change_makes_no_second_guest_or_token(owner, change_key, settings):
    browser, token = Browser(), tokens.issue(owner, "bot", "the same key")
    browser.copy().post("/queue/", browser.form())
    change_key()
    browser.post("/queue/", browser.form())
    assert get_user(browser) == User.objects.get(is_guest=True)
    assert tokens.issue(owner, "bot", "the same key") == token
    settings.SECRET_KEY_FALLBACKS = []
    assert tokens.owner(token) == owner


def test_links_that_were_mailed_work_while_the_old_key_is_kept(client, change_key):
    confirmed_account("carol", "carol@example.com")
    ask_for_reset("carol@example.com")
    sign_up(client, "dora", email="dora@example.com")
    reset, confirmation = map(link_in, sent_mail()[-2:])
    change_key()
    assert "Change my password" in Client().get(reset, follow=True).text
    assert "dora@example.com is confirmed" in client.post(confirmation, follow=True).text


def test_mail_that_was_waiting_needs_no_old_key(change_key, settings):
    confirmed_account("carol", "carol@example.com")
    ask_for_reset("carol@example.com")
    change_key()
    settings.SECRET_KEY_FALLBACKS = []
    assert "Change my password" in Client().get(link_in(sent_mail()[-1]), follow=True).text
