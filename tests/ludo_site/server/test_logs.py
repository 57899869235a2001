import json
import logging

import pytest
from django.urls import resolve

from ludo_site.server import logs

SEED = bytes(range(100, 132))


def line(message, *args, error=None, **extra):
    info = (type(error), error, error.__traceback__) if error else None
    record = logging.getLogger("django.request").makeRecord(
        "django.request", logging.ERROR, "", 0, message, args, info, extra=extra
    )
    return logs.JsonLines().format(record)


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (f"seed {SEED.hex()}", SEED.hex()[:8]),
        (f"seed {bytes(range(65, 97))!r}", "ABCDEFGH"),
        ("Bearer ludo_" + "ab-_" * 11, "ab-_"),
        ("cannot reach redis://:hunter2@cache:6379/0", "hunter2"),
        ("postgres://ludo:hun@ter2@db/ludo", "ter2"),
        ("https://ludo.example/invite/k3v9x2m7q1ab/", "k3v9x2m7q1ab"),
        ("/accounts/password/reset/key/1-sesame/", "sesame"),
        ("/accounts/confirm-email/MQ:sesame/", "sesame"),
    ],
)
def test_a_secret_is_hidden_in_messages_and_in_errors(text, secret):
    assert secret in text
    assert secret not in line("%s", text, error=ValueError(text))


def test_the_secret_key_is_hidden(settings):
    settings.SECRET_KEY = "open-sesame-open-sesame-open-sesame"
    settings.SECRET_KEY_FALLBACKS = ["an-earlier-sesame-an-earlier-sesame"]
    assert "sesame" not in line(f"{settings.SECRET_KEY} {settings.SECRET_KEY_FALLBACKS}")


def test_a_failed_request_is_logged_by_its_route_and_game(rf):
    request = rf.post("/api/v1/games/k3v9x2m7q1ab/roll/")
    request.resolver_match = resolve(request.path)
    entry = json.loads(line("Internal Server Error: %s", request.path, request=request, status_code=500))
    assert entry["message"] == "Internal Server Error: /api/v1/games/<game:game_id>/roll/"
    assert (entry["method"], entry["game"], entry["status_code"]) == ("POST", "k3v9x2m7q1ab", 500)


def test_an_error_keeps_its_causes_and_trace_but_not_the_row_that_a_database_quotes():
    try:
        try:
            raise KeyError("first")
        except KeyError as cause:
            raise ValueError("refused\nDETAIL: Failing row contains (ada@ludo.example)") from cause
    except ValueError as error:
        text = line("two\nlines", error=error)
    assert "\n" not in text
    assert "ada@" not in text
    outer, inner = json.loads(text)["errors"]
    assert (outer["type"], outer["message"], inner["type"]) == ("ValueError", "refused", "KeyError")
    assert __file__ in outer["trace"][0]


def test_a_repeated_warning_is_logged_once_in_a_while_and_an_error_every_time():
    def passes(level, at):
        return repeats.filter(logging.makeLogRecord({"levelno": level, "msg": "down", "created": at}))

    repeats = logs.WithoutRepeats()
    assert [passes(logging.WARNING, at) for at in (0, 1, logs.REPEAT_SECONDS)] == [True, False, True]
    assert [passes(logging.ERROR, 0) for _time in range(2)] == [True, True]
