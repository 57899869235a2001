"""Errors as players meet them, in the languages whose script makes any English word stand out."""

import re
from html import unescape

import pytest
from django.test import Client
from django.utils import translation
from django.utils.html import strip_tags

from core import limits

HTMX = {"HX-Request": "true"}
SHOWN = r'(?s)<(p|ul|div) class="(?:note (?:error|warning)|errorlist|card empty)[^>]*>(.*?)</\1>'
MISSING = ["/nowhere/", "/games/aaaaaaaaaaaa/", "/tables/?code=22222222", "/daily/2000-01-01/leaderboard/"]
# A path, what is posted to it (None for a GET), and whether the visitor is signed in.
MISTAKES = [
    *((path, None, False) for path in MISSING),
    ("/games/new/", {"mode": "chess"}, False),
    ("/play/?rules=teams&seats=3", None, False),
    ("/play/?seats=9&tokens=two", None, False),
    ("/play/?tokens=2&house=goal:4", None, False),
    ("/local/", {"rules": "classic", "name0": "n" * 21, "name1": "a\nb"}, False),
    ("/local/", {"rules": "classic", "computer0": "on", "computer1": "on"}, False),
    ("/tables/new/", {"rules": "classic", "name": "n" * 21}, False),
    ("/tables/new/", {"rules": "classic", "clock": "7"}, False),
    ("/accounts/login/", {}, False),
    ("/accounts/login/", {"login": "ada", "password": "wrong"}, False),
    ("/accounts/signup/", {"username": "ada", "email": "@", "password1": "123", "password2": "124"}, False),
    (
        "/accounts/signup/",
        {"username": "dorothea", "password1": "dorothea1", "password2": "dorothea1"},
        False,
    ),
    ("/accounts/password/reset/", {"email": "nobody"}, False),
    ("/accounts/password/change/", {"oldpassword": "x", "password1": "password", "password2": ""}, True),
]


@pytest.fixture(params=["hi", "bn", "ur"])
def visitor(request, db):
    yield Client(headers={"Accept-Language": request.param})
    translation.deactivate()


def english_in(text):
    assert text.strip()
    return re.findall(r"[A-Za-z]{2,}", unescape(strip_tags(text)))


def test_no_mistake_on_a_page_is_answered_with_a_word_of_english(visitor, owner):
    for path, data, is_signed_in in MISTAKES:
        if is_signed_in:
            visitor.force_login(owner)
        answer = visitor.get(path) if data is None else visitor.post(path, data, follow=True)
        shown = " ".join(text for _tag, text in re.findall(SHOWN, answer.text))
        assert (path, bool(shown), answer.status_code == 404) == (path, True, path in MISSING)
        assert (path, english_in(shown)) == (path, [])


def test_nor_is_a_scripts_request_that_is_refused(visitor, owner, table, settings, monkeypatch):
    settings.LUDO_RATE_LIMITS = True
    monkeypatch.setitem(limits.LIMITS, "reactions", (0, 60))
    visitor.force_login(owner)
    game = table.game.get_absolute_url()
    answers = [
        visitor.post(f"{game}react/", headers=HTMX),
        visitor.post("/accounts/preference/", {"speed": "slow"}, headers=HTMX),
        visitor.get("/games/aaaaaaaaaaaa/words/", headers=HTMX),
    ]
    assert [answer.status_code for answer in answers] == [429, 400, 404]
    assert [english_in(answer.json()["detail"]) for answer in answers] == [[], [], []]
    refused = visitor.post(f"{game}move/", {"version": 0, "token": 0}, headers=HTMX)
    assert english_in(refused.context["scene"].notice) == []
