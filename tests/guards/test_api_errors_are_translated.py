"""Whatever the framework refuses, it refuses in the caller's language."""

import pytest
from django.conf import settings
from django.test import Client
from django.utils import translation

from accounts import tokens

TABLE = {"seats": 2}
LOCAL = {"mode": "local", "seats": 2}
EVENT = {"name": "Club night", "format": "knockout", "seats": 2}
# A path, and what is posted to it.
MISTAKES = [
    *(("tables/", body) for body in ("{", "[]", b"\xff", '{"seats": NaN}', {})),
    *(("tables/", {"seats": seats}) for seats in (None, "2", 2.5, 1, 7)),
    *(("tables/", TABLE | {"name": name}) for name in (3, "\0", "\ud800")),
    *(("tables/", TABLE | {"preset": preset}) for preset in ("", "x" * 41)),
    ("tables/", TABLE | {"level": "wizard"}),
    ("tables/", TABLE | {"house": []}),
    *(("games/", LOCAL | {"names": names}) for names in ("Sam", ["a"] * 5, [1], ["a" * 21])),
    ("queue/", {"keep_waiting": "yes"}),
    *(("tournaments/", EVENT | {"starts_at": time}) for time in ("soon", 5, "9999-12-31T23:59:59-12:00")),
]


@pytest.fixture
def complaints(owner):
    bearer = {"Authorization": f"Bearer {tokens.issue(owner, 'bot')}"}

    def complaints(language):
        spoken = {"Accept-Language": language}
        caller, with_cookie = (
            Client(headers=spoken | bearer),
            Client(enforce_csrf_checks=True, headers=spoken),
        )
        with_cookie.force_login(owner)
        answers = [
            Client(headers=spoken).get("/api/v1/games/"),
            with_cookie.post("/api/v1/tables/"),
            caller.put("/api/v1/tables/"),
            caller.get("/api/v1/games/", headers={"Accept": "text/csv"}),
            caller.post("/api/v1/tables/", TABLE),
            *(caller.post(f"/api/v1/{path}", body, "application/json") for path, body in MISTAKES),
        ]
        assert [answer.status_code for answer in answers] == [401, 403, 405, 406] + [400] * (
            len(MISTAKES) + 1
        )
        return [answer.json()["detail"] for answer in answers]

    yield complaints
    translation.deactivate()


def test_each_language_has_its_own_words_whichever_was_asked_for_before(complaints):
    languages = [language for language, _name in settings.LANGUAGES]
    for details in zip(*map(complaints, languages), strict=True):
        assert len(set(details)) == len(languages), details
