"""Who is offered the lesson. A cookie ends the offer, so that a visitor needs no row in the database."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from games.services import history

_COOKIE = "lesson"
_COOKIE_AGE = 365 * 24 * 3600


def is_open(request: HttpRequest) -> bool:
    if _COOKIE in request.COOKIES:
        return False
    return not (isinstance(request.user, User) and history.seats(request.user).exists())


def end(response: HttpResponse) -> HttpResponse:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(_COOKIE, "seen", _COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")
    return response
