"""The worker's part: starts the pushes that are due, and records how each one ends.

An alert's row stays until a service has taken it, so a worker that is killed loses nothing. If it is then
sent twice, the second replaces the first. Several workers may run at once.
"""

import json
import logging
import time
from collections import Counter
from collections.abc import Callable, Collection
from concurrent.futures import Future, wait
from datetime import timedelta
from math import ceil
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import outbox
from accounts.alerts import devices, endpoints, expiry, keys
from accounts.models import Alert, Presence, PushKey, Subscription, User
from core.personal_data import declared

if TYPE_CHECKING:
    from accounts.alerts.pushing import Answer

log = logging.getLogger(__name__)

# Someone who is looking at the page has seen these. The other kinds wait for them to leave it.
SEEN_BY_LOOKING = (Alert.Kind.CALL, Alert.Kind.CHAT)
# Reloading a page is not leaving it.
AWAY_FOR = timedelta(seconds=3)
# The wait doubles with each failure.
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=2), timedelta(minutes=10)
# An alert whose worker was killed while sending it is due again after this long.
CLAIMED_FOR = timedelta(seconds=20)
# A session that is changing its key looks ended for a moment, so its device is tried this often.
TRIES_WHILE_SIGNED_OUT = 3
# The requests that may be open at once. A process may usually open 1,024 files.
MOST_OPEN, MOST_OPEN_TO_A_SERVICE = 800, 200
BATCH = 50
POLL_SECONDS = 0.25
TASK_SECONDS = 15
LONGEST_TTL = 28 * 24 * 3600
# For an alert that has outlasted a stop, and whose new deadline is not known here.
LATE_TTL = 6 * 3600

# This process's requests, with their services. The next task takes over those that one leaves open.
_open: dict["Future[Answer]", tuple[Alert, str]] = {}


def send_due() -> None:
    """Return when nothing is due and no request is open, or else after TASK_SECONDS."""
    deadline = time.monotonic() + TASK_SECONDS
    _drop(Alert.objects.filter(expiry.out_of_date()))
    while time.monotonic() < deadline:
        claimed = _claim()
        if claimed:
            _start(claimed)
        elif not _open:
            return
        _record(wait(_open, timeout=0 if claimed else POLL_SECONDS).done)


def _claim() -> list[Alert]:
    """Take the next alerts that can be sent. First tries go before retries."""
    now = timezone.now()
    due = Alert.objects.filter(due_at__lte=now).exclude(expiry.out_of_date())
    if len(_open) >= MOST_OPEN or not due.exists():
        return []
    stays = Presence.objects.filter(user=OuterRef("user"), place=OuterRef("place"))
    _drop(due.filter(Exists(stays.filter(until__gt=now)), kind__in=SEEN_BY_LOOKING))
    is_held = Exists(stays.filter(until__gt=now - AWAY_FOR)) & ~Q(kind__in=SEEN_BY_LOOKING)
    counts = Counter(service for _alert, service in _open.values())
    full = [service for service, count in counts.items() if count >= MOST_OPEN_TO_A_SERVICE]
    must_wait = Subscription.objects.filter(
        Q(service__in=full) | Q(paused_until__gt=now), pk=OuterRef("subscription")
    )
    ready = due.exclude(is_held).exclude(Exists(must_wait)).order_by("failures", "due_at", "pk")
    if not ready.exists():
        return []
    with transaction.atomic():
        claimed = list(ready.select_for_update(skip_locked=True)[:BATCH])
        Alert.objects.filter(pk__in=[alert.pk for alert in claimed]).update(due_at=now + CLAIMED_FOR)
    return claimed


def _start(alerts: list[Alert]) -> None:
    wanted = Subscription.objects.filter(user__is_active=True).select_related("user")
    found = wanted.in_bulk([alert.subscription_id for alert in alerts])
    key, counters = keys.of_site(), declared("badge")
    for alert in alerts:
        device = found.get(alert.subscription_id)
        if alert.subscription_id is None:
            outbox.queue_alert(alert)
        elif device is None or device.user_id != alert.user_id:
            Alert.objects.filter(pk=alert.pk).delete()
        elif devices.is_signed_in(device):
            _push(alert, device, key, counters)
        elif alert.failures + 1 < TRIES_WHILE_SIGNED_OUT:
            _try_later(alert)
        else:
            Subscription.objects.filter(pk=device.pk, session_key=device.session_key).delete()


def _push(alert: Alert, device: Subscription, key: PushKey, counters: list[Callable[[User], int]]) -> None:
    # Its libraries are slow to load, and most processes never need them.
    from accounts.alerts import pushing

    url = endpoints.allowed(device.endpoint)
    if url is None:
        log.warning("Dropped an alert for %s, which is no longer in LUDO_PUSH_HOSTS", device.service)
        Alert.objects.filter(pk=alert.pk).delete()
        return
    now = timezone.now()
    content = {
        **{name: getattr(alert, name) for name in ("kind", "title", "body", "tag", "page", "language")},
        "direction": "rtl" if alert.language in settings.LANGUAGES_BIDI else "ltr",
        "sent_at": int(now.timestamp() * 1000),
        "badge": sum(count(device.user) for count in counters),
    }
    seconds_left = ceil((alert.expires_at - now).total_seconds())
    headers = {
        "Authorization": keys.authorization(key, device.service),
        "TTL": str(min(seconds_left, LONGEST_TTL) if seconds_left > 0 else LATE_TTL),
        # A service replaces the push that it holds on this topic. It can read it, and a tag may hold a code.
        "Topic": salted_hmac(__name__, f"{device.pk} {alert.tag}", key.secret).hexdigest()[:32],
        "Urgency": "normal" if alert.kind == Alert.Kind.CHAT else "high",
    }
    text = json.dumps(content, ensure_ascii=False)
    push = pushing.Push(url, device.p256dh, device.auth, headers, text.encode())
    _open[pushing.start(push)] = alert, device.service


def _record(ended: Collection["Future[Answer]"]) -> None:
    if not ended:
        return
    finished = []
    for request in ended:
        alert, service = _open.pop(request)
        if error := request.exception():
            # The error's own text may hold the endpoint.
            log.error("Could not send alert %s: %s", alert.pk, type(error).__name__)
            _try_later(alert)
        elif _is_finished(alert, service, request.result()):
            finished.append(alert.pk)
    _drop(Alert.objects.filter(pk__in=finished))


def _is_finished(alert: Alert, service: str, answer: "Answer") -> bool:
    """Act on the answer, and say whether the alert needs no other try."""
    if 200 <= answer.status < 300:
        return True
    device = Subscription.objects.filter(pk=alert.subscription_id or 0)
    if answer.status in (404, 410):
        device.delete()
        return True
    log.warning("The push service at %s gave %s", service, answer.status or "no answer")
    if answer.status not in (0, 408, 429) and answer.status < 500:
        return True
    if answer.retry_after:
        device.update(paused_until=timezone.now() + timedelta(seconds=answer.retry_after))
    _try_later(alert, timedelta(seconds=answer.retry_after))
    return False


def _try_later(alert: Alert, at_least: timedelta = timedelta()) -> None:
    pause = max(at_least, min(FIRST_RETRY * 2 ** min(alert.failures, 10), LONGEST_RETRY))
    Alert.objects.filter(pk=alert.pk).update(failures=alert.failures + 1, due_at=timezone.now() + pause)


def _drop(alerts: QuerySet[Alert]) -> None:
    """Rows that a move has locked are left to it, so that the two cannot wait for each other."""
    # On SQLite, even a transaction that changes nothing takes the write lock.
    if alerts.exists():
        with transaction.atomic():
            free = alerts.select_for_update(skip_locked=True).values_list("pk", flat=True)
            Alert.objects.filter(pk__in=list(free[:1000])).delete()
