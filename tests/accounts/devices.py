"""For tests of what is queued. `push_service` is for tests of what is sent."""

import secrets
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import tasks
from accounts.alerts import queueing
from accounts.alerts.queueing import Kind, Text
from accounts.models import Alert, Subscription
from accounts.presence import Place

BOARD = Place("seen:abc")


def alert(*people, kind=Kind.TURN, text=lambda: Text(_("Settings"), "Ada moved"), tag="game:abc", hours=24):
    until = timezone.now() + timedelta(hours=hours)
    ids = [person.pk for person in people]
    queueing.queue(ids, kind, text, page="/rules/", place=BOARD, tag=tag, until=until)


def give_device(user, language="en"):
    """Its host is not allowed, so nothing is ever sent to it."""
    service = "http://127.0.0.1:9"
    endpoint = f"{service}/{secrets.token_hex(8)}"
    return Subscription.objects.create(user=user, endpoint=endpoint, service=service, language=language)


def send_again():
    """Run the worker's task as if each alert's wait were over."""
    Alert.objects.exclude(due_at=None).update(due_at=timezone.now())
    tasks.send_alerts()
