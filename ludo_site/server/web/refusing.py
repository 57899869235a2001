"""Refuses a request on the event loop, with no thread and no database."""

import json
from functools import cache

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.template.loader import render_to_string
from django.utils import translation

from core.refusals import Refusal
from ludo_site import errors
from ludo_site.server.web.asgi_types import Message, Send


async def refuse(scope: Message, send: Send, refusal: Refusal, status: int | None = None) -> None:
    for message in answer_to(scope, refusal, status):
        await send(message)


def answer_to(scope: Message, refusal: Refusal, status: int | None = None) -> list[Message]:
    """A navigation gets a page, and anything else an error object. `refusal.detail` is translated here."""
    asked = {name: value.decode("latin-1") for name, value in scope["headers"]}
    request = HttpRequest()
    request.COOKIES = parse_cookie(asked.get(b"cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = asked.get(b"accept-language", "")
    as_page = "text/html" in asked.get(b"accept", "") and not scope["path"].startswith("/api/v1/")
    status = status or errors.status_of(refusal)
    body = _body(
        refusal.code, refusal.detail, status, translation.get_language_from_request(request), as_page
    )
    headers = {
        "content-type": "text/html; charset=utf-8" if as_page else "application/json",
        "content-length": len(body),
        "content-security-policy": settings.CONTENT_SECURITY_POLICY,
        "cache-control": "no-store",
        "retry-after": refusal.retry_after,
        # The rest of the request may never come.
        "connection": "close" if status == 408 else None,
    }
    encoded = [(name.encode(), str(value).encode()) for name, value in headers.items() if value]
    start = {"type": "http.response.start", "status": status, "headers": encoded}
    return [start, {"type": "http.response.body", "body": body}]


@cache
def _body(code: str, detail: str, status: int, language: str, as_page: bool) -> bytes:
    with translation.override(language):
        detail = translation.gettext(detail)
        if as_page:
            return render_to_string("error.html", {"status": status, "detail": detail}).encode()
        return json.dumps({"code": code, "detail": detail}).encode()
