"""Every failure leaves the site in one of two shapes: `{"code", "detail"}`, or an error page."""

import logging
import sys
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from rest_framework import exceptions

from core import limits
from core.refusals import (
    Conflict,
    Expired,
    Forbidden,
    Malformed,
    NotFound,
    NotSignedIn,
    RateLimited,
    Refusal,
    TooLarge,
    Unavailable,
)
from ludo_site.server import database

log = logging.getLogger(__name__)

RETRY_SECONDS = 2
STATUSES = {
    Malformed: 400,
    NotSignedIn: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    Expired: 410,
    TooLarge: 413,
    RateLimited: 429,
    Unavailable: 503,
}


def status_of(refusal: Refusal) -> int:
    return next(status for kind, status in STATUSES.items() if isinstance(refusal, kind))


def wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/v1/") or bool(request.headers.get("HX-Request"))


def page_to_return_to(request: HttpRequest) -> str:
    """The request's own address, or after a POST, the page of this site that held the form."""
    if request.method != "POST":
        return request.get_full_path()
    referer = request.headers.get("Referer", "")
    return referer if url_has_allowed_host_and_scheme(referer, {request.get_host()}) else "/"


def answer(request: HttpRequest, refusal: Refusal, status: int | None = None) -> HttpResponse:
    response: HttpResponse
    status = status or status_of(refusal)
    context = {"status": status, "detail": refusal.detail}
    if wants_json(request):
        named = f"{refusal.field}: " if refusal.field and request.path.startswith("/api/v1/") else ""
        body = {"code": refusal.code, "detail": named + refusal.detail, **refusal.extra}
        response = JsonResponse(body, status=status)
    elif status >= 500:
        # Without the request, the page needs no session and so no database.
        response = HttpResponse(render_to_string("error.html", context), status=status)
    else:
        response = render(
            request, "error.html", context | {"return_to": page_to_return_to(request)}, status=status
        )
    if refusal.retry_after is not None:
        response["Retry-After"] = refusal.retry_after
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def try_again(request: HttpRequest) -> HttpResponse:
    detail = _("The site cannot reach its storage just now. Nothing is lost. Please try again in a moment.")
    return answer(request, Unavailable(detail, retry_after=RETRY_SECONDS))


class RefusalMiddleware:
    """Refuses oversized bodies, and answers for any view that raises a Refusal or meets an outage."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        most = limits.LARGER_BODIES.get(request.path, limits.BODY_BYTES)
        if int(request.META.get("CONTENT_LENGTH") or 0) > most:
            detail = _("That request is larger than %(size)d KiB.") % {"size": most // 1024}
            return answer(request, TooLarge(detail))
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return answer(request, error)
        if database.is_outage(error):
            log.warning("A request could not use the database: %s", str(error).partition("\n")[0])
            return try_again(request)
        return None


def api_error(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    """DRF's exception handler."""
    request = context["request"]
    if isinstance(error, Http404):
        return not_found(request, error)
    if isinstance(error, exceptions.ValidationError):
        error = Malformed(_first_complaint(error.detail))
    elif isinstance(error, exceptions.UnsupportedMediaType):
        error = Malformed(_("Send the body as JSON, with Content-Type: application/json."))
    elif isinstance(error, exceptions.PermissionDenied):
        # Only the CSRF check raises this, and its own message is never translated.
        detail = _("With a session cookie, send the CSRF token in the X-CSRFToken header.")
        error = Forbidden(detail, error.default_code)
    elif isinstance(error, exceptions.APIException):
        return answer(request, Refusal(str(error.detail), error.default_code), error.status_code)
    return answer(request, error) if isinstance(error, Refusal) else None


def _first_complaint(detail: Any) -> str:
    if isinstance(detail, dict):
        field, complaint = next(iter(detail.items()))
        return ("" if field == "non_field_errors" else f"{field}: ") + _first_complaint(complaint)
    return _first_complaint(detail[0]) if isinstance(detail, list) else str(detail)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django reports a session that it could not save as a bad request.
    if database.is_outage(exception):
        return try_again(request)
    detail = _("The site could not understand that request.")
    if isinstance(exception, DisallowedHost):
        detail = _("The site does not answer to this address. Its operator can set that in LUDO_SITE_URL.")
    if request.path.startswith("/api/v1/"):
        return answer(request, Malformed(detail))
    # The fault may be the request's host, which a page rendered with the request would ask for.
    return HttpResponse(render_to_string("error.html", {"status": 400, "detail": detail}), status=400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, Forbidden(_("That page is not open to you.")))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Reloading would send the same old token, so the page offers the form again with a new one."""
    if wants_json(request):
        detail = _("That page had gone stale, or cookies are off. Reload it and try again.")
        return answer(request, Forbidden(detail, "csrf"))
    fields = [(name, value) for name, values in request.POST.lists() for value in values]
    context = {
        # Never another site's form, which is what the check is for. Never a password, which the next
        # person at this browser could then send or read.
        "can_resend": request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
        and not any("password" in name for name, _value in fields),
        "fields": [(name, value) for name, value in fields if name != "csrfmiddlewaretoken"],
        "has_cookie": settings.CSRF_COOKIE_NAME in request.COOKIES,
        "return_to": page_to_return_to(request),
    }
    return render(request, "account/stale_form.html", context, status=403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, NotFound(_("There is nothing at this address.")))


def too_many_requests(request: HttpRequest) -> HttpResponse:
    """For the limits that allauth keeps. It does not say when they lift."""
    return answer(request, RateLimited(_("Too many requests. Please wait a moment."), retry_after=60))


def server_error(request: HttpRequest) -> HttpResponse:
    # Django calls this while it handles the error, which may have come from any middleware.
    if database.is_outage(sys.exception()):
        return try_again(request)
    return answer(request, Refusal(_("Something broke on our side. Please try again."), "server_error"), 500)
