"""A guest comes to be with a visitor's first action, never with a page view."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts import limits
from accounts.models import User


def create(request: HttpRequest) -> User:
    limits.check("guests", request)
    digits = 4
    while True:
        guest = User(username=f"Guest-{secrets.randbelow(10**digits):0{digits}}", is_guest=True)
        guest.set_unusable_password()
        try:
            with transaction.atomic():
                guest.save()
        except IntegrityError:
            digits += 1
        else:
            return guest


def player(request: HttpRequest) -> User:
    """The request's user, who is made and signed in as a guest if there is none yet."""
    if isinstance(request.user, User):
        return request.user
    csrf_secret = request.META.get("CSRF_COOKIE")
    guest = create(request)
    login(request, guest, settings.AUTHENTICATION_BACKENDS[0])
    if csrf_secret:
        # Signing in changes the CSRF secret, which would spoil the forms of every page already open.
        request.META["CSRF_COOKIE"] = csrf_secret
    return guest
