"""For tests of what is queued. `push_service` is for tests of what is sent."""

import secrets

from accounts.models import Subscription


def give_device(user, language="en"):
    """Its host is not allowed, so nothing is ever sent to it."""
    service = "http://127.0.0.1:9"
    endpoint = f"{service}/{secrets.token_hex(8)}"
    return Subscription.objects.create(user=user, endpoint=endpoint, service=service, language=language)
