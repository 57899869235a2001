"""Call everyone: one member asks all the others to come and play."""

from datetime import timedelta
from math import ceil
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import blocks
from accounts.alerts import queueing
from accounts.models import User
from accounts.presence import Place
from chat.services import alerting, conversations
from core import notices
from core.refusals import RateLimited
from rooms.models import Membership, Room
from rooms.services import access, people

ONCE_IN = timedelta(minutes=10)
# How long pages show a call, and its alerts are worth sending.
LASTS = timedelta(minutes=30)
# A second call by the same member within this time is a copy of the first.
RESEND = timedelta(minutes=1)
MINUTE = timedelta(minutes=1)


class Call(NamedTuple):
    user_id: int
    name: str
    minutes_ago: int


def seen_at(room_id: int) -> Place:
    """Where someone is whose page shows the room's calls, and who so needs no alert."""
    return Place(f"room-calls:{room_id}")


@transaction.atomic
def call(code: str, user: User) -> None:
    """Raises a Refusal, which is RateLimited if the room's last call was too recent."""
    User.objects.lock_active(user)
    with access.changing(code, user):
        own = access.as_member(code, user)
        room, now = own.room, timezone.now()
        if room.called_at and (since := now - room.called_at) < ONCE_IN:
            if room.caller_id == own.id and since < RESEND:
                return
            raise RateLimited(why_not_now(room), retry_after=ceil((ONCE_IN - since).total_seconds()))
        Room.objects.filter(id=room.id).update(called_at=now, caller=own, used_at=now)
        members = list(access.members_of(room).values_list("user", flat=True))
        _alert(own, set(members) - {user.pk})
        for user_id in members:
            notices.announce(f"rooms-of:{user_id}")


def current(room: Room) -> Call | None:
    """The call that the room's pages show, if any."""
    if not room.called_at or (since := timezone.now() - room.called_at) >= LASTS:
        return None
    caller = room.caller
    if not caller or caller.left_at or not caller.user.is_active:
        return None
    return Call(caller.user_id, people.own_name(caller), max(0, since // MINUTE))


def why_not_now(room: Room) -> str:
    """Blank if everyone can be called."""
    minutes = ceil((room.called_at + ONCE_IN - timezone.now()) / MINUTE) if room.called_at else 0
    if minutes <= 0:
        return ""
    return ngettext(
        "The next call can be in %(minutes)d minute.",
        "The next call can be in %(minutes)d minutes.",
        minutes,
    ) % {"minutes": minutes}


def withdraw_alerts(room: Room, user_ids: list[int] | None = None) -> None:
    """Drop what has yet to be sent of its call and its chat: to these people, or else to everyone."""
    queueing.withdraw(_tag(room), user_ids)
    alerting.withdraw(room.conversation_id, user_ids)


def _tag(room: Room) -> str:
    return f"room-call:{room.id}"


def _alert(caller: Membership, others: set[int]) -> None:
    room, name = caller.room, people.own_name(caller)
    queueing.queue(
        sorted(others - conversations.muted_by(room.conversation_id) - {*blocks.blockers_of(caller.user_id)}),
        queueing.Kind.CALL,
        lambda: queueing.Text(room.name, _("%(name)s is calling everyone to play.") % {"name": name}),
        page=room.get_absolute_url(),
        place=seen_at(room.id),
        tag=_tag(room),
        until=timezone.now() + LASTS,
    )
