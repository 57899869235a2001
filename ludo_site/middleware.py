"""Two of Django's middlewares with small changes, and one that applies what is known of the player."""

from collections.abc import Callable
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
from django.middleware import common, locale
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.encoding import escape_uri_path, iri_to_uri

from accounts import suspensions
from accounts.models import User
from ludo_site import errors
from ludo_site.pages import pasted_addresses
from ludo_site.server import database

# These are the same for everyone, and need no session.
IMPERSONAL = {"/healthz", "/manifest.webmanifest", "/service-worker.js"}
# What a suspended player can still use. The first set also shows the suspension, as a notice.
READABLE_WHEN_SUSPENDED = {"/about/", "/privacy/"}
OPEN_WHEN_SUSPENDED = {"/accounts/logout/", "/language/", "/offline/"}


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
            path = pasted_addresses.meant_by(request.path)
            if path not in (None, request.path, f"{request.path}/"):
                return _sent_to(str(path), request)
        return super().process_response(request, response)


class LocaleMiddleware(locale.LocaleMiddleware):
    """The admin stays in English, since only Django's share of it is translated."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        _use_language(request, request.LANGUAGE_CODE)


class PlayerMiddleware:
    """Uses the signed-in player's language, and tells a suspended player so in place of any other answer."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path in IMPERSONAL or _has_api_token(request):
            return self.get_response(request)
        try:
            suspended = suspensions.suspended_user(request)
            user = suspended or request.user
            if isinstance(user, User) and user.language in dict(settings.LANGUAGES):
                _use_language(request, user.language)
            refused = suspended and _tell_suspended(request, suspended)
        except db.Error as error:
            if not database.is_outage(error):
                raise
            return errors.try_again(request)
        return refused or self.get_response(request)


def _may_be_pasted(request: HttpRequest) -> bool:
    return request.method in ("GET", "HEAD") and not request.path.startswith(pasted_addresses.EXACT)


def _sent_to(path: str, request: HttpRequest) -> HttpResponse:
    query = iri_to_uri(request.META.get("QUERY_STRING", ""))
    return HttpResponseRedirect(escape_uri_path(path) + (query and f"?{query}"))


def _has_api_token(request: HttpRequest) -> bool:
    """The token then says who is calling, whatever cookies come with it."""
    scheme = request.headers.get("Authorization", "").partition(" ")[0]
    return request.path.startswith("/api/v1/") and scheme.lower() == "bearer"


def _use_language(request: HttpRequest, language: str) -> None:
    request.LANGUAGE_CODE = "en" if request.path.startswith("/admin/") else language
    translation.activate(request.LANGUAGE_CODE)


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
