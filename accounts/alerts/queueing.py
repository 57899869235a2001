"""Storing alerts in the transaction of the change that they tell of, so that both hold or neither does."""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone, translation

from accounts.alerts import choices
from accounts.models import Alert, AlertSettings, Subscription
from accounts.presence import Place
from core import task_queue

Kind = Alert.Kind

# A mail cannot replace an earlier one, so chat is mailed only once nothing has been written for this long.
QUIET_BEFORE_MAILING_CHAT = timedelta(minutes=10)


class Text(NamedTuple):
    """Plain text. What is too long is cut short."""

    title: str
    body: str = ""


class _Target(NamedTuple):
    user_id: int
    # None is their mailbox.
    subscription_id: int | None
    language: str


def queue(
    people: Collection[int],
    kind: Kind,
    text: Callable[[], Text],
    *,
    page: str,
    place: Place,
    tag: str,
    until: datetime,
) -> None:
    """Alert those of these users who want this kind and can be reached. Nothing is sent before the commit.

    `text` is called once in each language that is needed. `page` is the path that the alert opens, and
    someone present at `place` is looking at it. The alert replaces a person's earlier one with the same
    `tag`, and is dropped if it has not been delivered by `until`, except as `expiry` says.
    """
    targets = _targets(people, kind)
    if not targets:
        return

    @cache
    def written_in(language: str) -> dict[str, str]:
        with translation.override(language):
            title, body = text()
            return {"title": _cut(str(title), "title"), "body": _cut(str(body), "body")}

    now = timezone.now()
    mail_at = now + QUIET_BEFORE_MAILING_CHAT if kind == Kind.CHAT else now
    shared = {"kind": kind, "page": page, "place": place.name, "tag": tag, "expires_at": until}
    alerts = [
        Alert(
            **shared, **to._asdict(), **written_in(to.language), due_at=now if to.subscription_id else mail_at
        )
        for to in targets
    ]
    with transaction.atomic(savepoint=False):
        withdraw(tag, {to.user_id for to in targets})
        Alert.objects.bulk_create(alerts)
        task_queue.after_commit("accounts.tasks.send_alerts", queue=task_queue.ALERTS)


def withdraw(tag: str, people: Collection[int] | None = None) -> None:
    """Drop the alerts with this tag that have not been sent: these people's, or else everyone's."""
    waiting = Alert.objects.filter(tag=tag)
    (waiting if people is None else waiting.filter(user__in=people)).delete()


def _targets(people: Collection[int], kind: Kind) -> list[_Target]:
    chosen = AlertSettings.objects.filter(user__in=people).in_bulk()
    usual = AlertSettings()
    wanting = {person for person in people if getattr(chosen.get(person, usual), kind)}
    by_mail = [person for person in wanting if chosen.get(person, usual).by_mail]
    mailed = dict(choices.mailboxes(by_mail).values_list("user", "user__language"))
    devices = Subscription.objects.filter(user__in=wanting - mailed.keys(), user__is_active=True)
    columns = ("user", "pk", "user__language", "language")
    return [_Target(person, None, own or chosen[person].language) for person, own in mailed.items()] + [
        _Target(person, device, own or browsers)
        for person, device, own, browsers in devices.values_list(*columns)
    ]


def _cut(text: str, field: str) -> str:
    longest = getattr(Alert, field).field.max_length
    line = " ".join(text.split())
    return line if len(line) <= longest else line[: longest - 1] + "…"
