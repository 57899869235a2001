"""Whether a page should offer alerts to this browser."""

import time
from datetime import timedelta
from typing import NamedTuple

from django.http import HttpRequest

from accounts.alerts import choices, devices
from accounts.models import User

NOT_ASKED_AGAIN_FOR = timedelta(days=14)
_DECLINED_AT = "alerts_declined_at"


class State(NamedTuple):
    # What this browser has given, or empty if its alerts are off.
    endpoint: str
    may_offer: bool


def state(request: HttpRequest) -> State:
    user = request.user
    if not isinstance(user, User):
        return State("", may_offer=False)
    own = devices.of(devices.Caller(user, request.session.session_key or ""))
    endpoint = own.order_by("given_at").values_list("endpoint", flat=True).last() or ""
    has_declined = request.session.get(_DECLINED_AT, 0) > time.time() - NOT_ASKED_AGAIN_FOR.total_seconds()
    return State(endpoint, not (has_declined or user.is_bot or choices.chosen_mailbox(user.pk)))


def accept(request: HttpRequest) -> None:
    request.session.pop(_DECLINED_AT, None)


def decline(request: HttpRequest) -> None:
    request.session[_DECLINED_AT] = int(time.time())
