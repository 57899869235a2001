"""Making, joining and leaving rooms. Doing any of these twice changes nothing more, but for `create`."""

import datetime as dt

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from chat.models import Conversation
from chat.services import conversations
from core.codes import new_code
from core.refusals import Conflict, Forbidden
from games import typed_names
from rooms.models import FormerCode, Membership, RankedBy, Room
from rooms.services import access, calling, hooks, people, succession

CHAT_KIND = "room"
MOST_MEMBERS = 500
MOST_ROOMS = 50
# How long a form that made a room may be sent again.
RESEND = dt.timedelta(minutes=10)


@transaction.atomic
def create(
    user: User,
    name: str,
    your_name: str | None = None,
    ranked_by: str = RankedBy.ACCURACY,
    conversation: Conversation | None = None,
) -> Room:
    """`your_name` counts only for a guest. It takes over `conversation`, with its messages.

    Raises a Refusal.
    """
    User.objects.lock_active(user)
    name = typed_names.title(name)
    _check_can_have_another(user)
    if conversation:
        conversations.hand_over(conversation.pk, CHAT_KIND)
    else:
        conversation = Conversation.objects.create(kind=CHAT_KIND)
    room = Room.objects.create(code=unused_code(), name=name, ranked_by=ranked_by, conversation=conversation)
    called = people.choose_name(user, your_name, [])
    Membership.objects.create(room=room, user=user, name=called, is_owner=True, joined_at=room.created_at)
    return room


@transaction.atomic
def create_once(user: User, name: str, your_name: str | None = None) -> Room:
    """Like `create`, but gives the same room if the player has just made it."""
    User.objects.lock_active(user)
    just_made = access.memberships_of(user).filter(
        is_owner=True, room__name=typed_names.title(name), room__created_at__gt=timezone.now() - RESEND
    )
    found = just_made.first()
    return found.room if found else create(user, name, your_name)


@transaction.atomic
def join(code: str, user: User, your_name: str | None = None) -> Room:
    """A guest who is a member already takes the new name. Raises a Refusal."""
    User.objects.lock_active(user)
    with access.changing(code, user):
        room, membership = access.find(code, user)
        access.check_open(room)
        if not membership:
            check_can_join(room, user)
            begin_stay(room, user)
            succession.keep_an_owner(room)
        if user.is_guest and (typed_names.clean(your_name) or not membership):
            _name(room, user, your_name)
        access.note_use(room)
    return room


def begin_stay(room: Room, user: User) -> None:
    """Someone who left during this month goes on with that stay, and so gets its points on the daily back."""
    this_month = timezone.now().replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    if not room.memberships.filter(user=user, left_at__gte=this_month).update(left_at=None):
        Membership.objects.create(room=room, user=user)


def check_can_join(room: Room, user: User) -> None:
    """Raises Forbidden or Conflict."""
    if room.memberships.filter(user=user, removed=True).exists():
        raise Forbidden(_("The owner removed you from this room. Ask them to allow you back."), "removed")
    check_has_space(room)
    _check_can_have_another(user)


def check_has_space(room: Room) -> None:
    if access.members_of(room).count() >= MOST_MEMBERS:
        raise Conflict(_("This room is full: it has %(most)d members.") % {"most": MOST_MEMBERS}, "full")


def leave(code: str, user: User) -> None:
    """Raises NotFound."""
    with access.changing(code, user):
        room, membership = access.find(code, user)
        if membership:
            Membership.objects.filter(id=membership.id).update(left_at=timezone.now(), is_owner=False)
            hooks.member_gone.send(None, room=room, user_id=user.pk)
            calling.withdraw_alerts(room, [user.pk])
            succession.keep_an_owner(room)


def forget_news(membership: Membership) -> None:
    Membership.objects.filter(id=membership.id).update(ranking_is_news=False, owner_is_news=False)


def unused_code() -> str:
    while True:
        code = new_code()
        if not (Room.objects.filter(code=code).exists() or FormerCode.objects.filter(code=code).exists()):
            return code


def _name(room: Room, guest: User, typed: str | None) -> None:
    known = room.memberships.filter(Q(left_at=None) | Q(removed=True))
    name = people.choose_name(guest, typed, people.read(known, access.place_of(room.id)))
    room.memberships.filter(user=guest).update(name=name)


def _check_can_have_another(user: User) -> None:
    if access.memberships_of(user).count() >= MOST_ROOMS:
        detail = _("You can be in up to %(most)d rooms. Leave one first.") % {"most": MOST_ROOMS}
        raise Conflict(detail, "too_many_leagues")
