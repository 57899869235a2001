import logging
from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from accounts.models import User

log = logging.getLogger(__name__)

NOTED_EVERY = timedelta(days=1)


def presence(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Notes a player's visit once a day, and passes on news from staff. Otherwise it makes no query."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Only a user that the view has already read. The API puts a token's owner here too.
        user: object = request.user
        if type(user) is SimpleLazyObject:
            user = getattr(request, "_cached_user", None)
        if isinstance(user, User) and user.pk and response.status_code < 500:
            try:
                _note_visit(request, user)
                if user.has_news and _is_in_browser(request):
                    _tell_news(request, user)
            except DatabaseError as error:
                # The view's work is done, and the player must hear so.
                log.warning("Could not note a visit: %s", type(error).__name__)
        return response

    return middleware


def _is_in_browser(request: HttpRequest) -> bool:
    return request.session.accessed and not request.session.is_empty()


def _note_visit(request: HttpRequest, user: User) -> None:
    now = timezone.now()
    if user.last_seen <= now - NOTED_EVERY:
        User.objects.filter(pk=user.pk).update(last_seen=now)
        if _is_in_browser(request):
            # Saving the session renews it, so that nobody who keeps coming is signed out.
            request.session.modified = True


def _tell_news(request: HttpRequest, user: User) -> None:
    User.objects.filter(pk=user.pk).update(has_news=False)
    for sanction in user.sanctions.filter(ended_at=None):
        messages.warning(request, str(sanction))
