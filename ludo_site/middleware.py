"""What the site does to every request, beside Django's own middleware."""

from typing import Any

from django import db
from django.conf import settings
from django.contrib import messages
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponsePermanentRedirect,
    HttpResponseRedirect,
)
from django.middleware import common
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.encoding import escape_uri_path, iri_to_uri

from accounts import suspensions, visits
from accounts.middleware import Handler
from accounts.models import User
from ludo_site import errors
from ludo_site.pages import health, pasted_addresses
from ludo_site.server import database

# These are the same for everyone, and need no session.
IMPERSONAL = ("/manifest.webmanifest", "/service-worker.js", "/offline/release/", "/offline/pieces/")
# What a suspended player can still use. The first set also shows the suspension, as a notice.
READABLE_WHEN_SUSPENDED = {"/about/", "/privacy/"}
OPEN_WHEN_SUSPENDED = {"/accounts/logout/", "/language/", "/offline/notice/"}


def before_all(get_response: Handler) -> Handler:
    """Keeps every page to this site's own files, and answers the health probe."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # A probe calls a process by its own address, over plain HTTP, so it skips those two checks.
        response = health.healthz(request) if request.path == "/healthz" else get_response(request)
        response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response

    return middleware


class KeepsMethod(HttpResponsePermanentRedirect):
    status_code = 308


class CommonMiddleware(common.CommonMiddleware):
    # A POST that lacks its final slash stays a POST. After a 301, clients send a GET.
    response_redirect_class = KeepsMethod

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if "code" in kwargs and _may_be_pasted(request):
            path = pasted_addresses.with_clean_code(request.path, kwargs["code"])
            return _sent_to(path, request) if path != request.path else None
        return None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # A browser that opens the address of a form's answer, from its history say, would show a blank page.
        is_page_view = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if response.status_code == 405 and is_page_view and not errors.wants_json(request):
            return redirect("home")
        if response.status_code == 404 and request.resolver_match is None and _may_be_pasted(request):
            path = pasted_addresses.meant_by(request.path_info)
            if path not in (None, request.path, f"{request.path}/"):
                return _sent_to(str(path), request)
        return super().process_response(request, response)


def player(get_response: Handler) -> Handler:
    """Uses the player's language, notes their visit, and tells them if they are suspended."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(IMPERSONAL):
            return get_response(request)
        in_browser = not _has_api_token(request)
        try:
            refused = _greet(request) if in_browser else None
        except db.Error as error:
            if not database.is_outage(error):
                raise
            return errors.try_again(request)
        response = refused or get_response(request)
        if response.status_code < 500:
            visits.note(request, in_browser)
        return response

    return middleware


def _may_be_pasted(request: HttpRequest) -> bool:
    return request.method in ("GET", "HEAD") and not request.path.startswith(pasted_addresses.EXACT)


def _sent_to(path: str, request: HttpRequest) -> HttpResponse:
    query = iri_to_uri(request.META.get("QUERY_STRING", ""))
    return HttpResponseRedirect(escape_uri_path(path) + (query and f"?{query}"))


def _has_api_token(request: HttpRequest) -> bool:
    """The token then says who is calling, whatever cookies come with it."""
    scheme = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")[0]
    return request.path.startswith("/api/v1/") and scheme.lower() == "bearer"


def _greet(request: HttpRequest) -> HttpResponse | None:
    """Returns the answer that a suspended player gets in place of any other."""
    suspended = suspensions.suspended_user(request)
    chosen = getattr(suspended or request.user, "language", "")
    if request.path.startswith("/admin/"):
        # Only Django's share of the admin is translated.
        translation.activate("en")
    elif chosen in dict(settings.LANGUAGES):
        translation.activate(chosen)
    return _tell_suspended(request, suspended) if suspended else None


def _tell_suspended(request: HttpRequest, user: User) -> HttpResponse | None:
    if request.path in OPEN_WHEN_SUSPENDED:
        return None
    if request.path in READABLE_WHEN_SUSPENDED:
        messages.error(request, suspensions.refusal(user).detail)
        return None
    if not errors.wants_json(request):
        return suspensions.page(request, user, signed_in=True)
    response = errors.answer(request, suspensions.refusal(user))
    response["HX-Redirect"] = reverse("suspended")
    return response
