"""What a request tells of its player. Most requests tell nothing new, and then cost no query."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest
from django.utils import timezone

from accounts import guests
from accounts.models import User

log = logging.getLogger(__name__)

NOTED_EVERY = timedelta(days=1)


def note(request: HttpRequest, in_browser: bool) -> None:
    """Call this after the view, which may have signed someone in or found a token's owner."""
    user = request.user
    if not isinstance(user, User):
        return
    try:
        if user.last_seen <= timezone.now() - NOTED_EVERY:
            User.objects.filter(pk=user.pk).update(last_seen=timezone.now())
            # Saving the session renews it, so that nobody who keeps coming is signed out.
            request.session.modified |= in_browser
        if in_browser:
            guests.note_session(request, user)
            # A player with no language of their own takes the one that was chosen in this browser.
            chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
            if not user.language and chosen in dict(settings.LANGUAGES):
                User.objects.filter(pk=user.pk, language="").update(language=chosen)
    except DatabaseError as error:
        # The view has done its work, so its answer must still go out.
        log.warning("Could not note a visit: %s", type(error).__name__)
