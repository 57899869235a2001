"""The log: one JSON object a line, with no credential or future roll in it."""

import json
import logging
import re
import time
import traceback
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

log = logging.getLogger("ludo_site.requests")

HIDDEN = "[hidden]"
REPEAT_SECONDS = 10
_SECRETS = re.compile(
    r"""
      (?<=://)[^/\s]+(?=@)                    # the credentials in a URL
    | \bludo_[\w-]{40,}                       # an API token
    | [0-9A-Za-z]{32,}                        # a seed, a session, or the key of a reset link
    | \bb(['"])(?:\\.|(?!\1).){16,}\1         # bytes, which a seed may be
    | (?:(?<=/invite/)|(?<=/tables/)|(?<=/key/)|(?<=/confirm-email/))[^/\s]+
    """,
    re.VERBOSE,
)


def scrub(text: str) -> str:
    for key in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS):
        text = text.replace(str(key), HIDDEN)
    return _SECRETS.sub(HIDDEN, text)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
        }
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            entry |= _describe(request)
            if record.name.startswith("django.") and len(request.path) > 1:
                entry["message"] = entry["message"].replace(request.path, entry["route"])
        entry["message"] = scrub(entry["message"])
        entry |= {name: getattr(record, name) for name in ("status_code", "ms") if hasattr(record, name)}
        if record.name == "celery.app.trace" and isinstance(task := getattr(record, "data", None), dict):
            entry |= {"task": task.get("name"), "arguments": scrub(str(task.get("args")))}
        if record.exc_info and record.exc_info[1]:
            entry["errors"] = _chain(record.exc_info[1])
        return json.dumps(entry)


def _describe(request: HttpRequest) -> dict[str, Any]:
    """The route replaces the path, which may be an invitation or a reset link."""
    match = request.resolver_match
    described = {"method": request.method, "route": f"/{match.route}" if match else "(none)"}
    if match and "game_id" in match.kwargs:
        described["game"] = match.kwargs["game_id"]
    return described


def _chain(error: BaseException | None) -> list[dict[str, Any]]:
    """The error and its causes. Only first lines are kept, because a database quotes the row below."""
    chain: list[dict[str, Any]] = []
    while error and len(chain) < 5:
        frames = traceback.extract_tb(error.__traceback__)
        chain.append(
            {
                "type": type(error).__name__,
                "message": scrub(str(error).partition("\n")[0]),
                "trace": [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames],
            }
        )
        error = error.__cause__ or error.__context__
    return chain


class WithoutRepeats(logging.Filter):
    """An outage repeats one warning many times a second. Once in a while is enough."""

    def __init__(self) -> None:
        super().__init__()
        self.window = 0
        self.seen: set[str] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING:
            return True
        window, message = int(record.created // REPEAT_SECONDS), record.getMessage()
        if window != self.window:
            self.window, self.seen = window, set()
        is_new = message not in self.seen
        self.seen.add(message)
        return is_new


def each_request(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    if not log.isEnabledFor(logging.INFO):
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = get_response(request)
        ms = round((time.perf_counter() - began) * 1000, 1)
        log.info("request", extra={"request": request, "status_code": response.status_code, "ms": ms})
        return response

    return middleware
