"""What a room's owner can do. Each raises a Refusal, and changes nothing more when it is done twice."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.codes import code_in
from core.refusals import Conflict
from games import typed_names
from rooms.models import FormerCode, Room
from rooms.services import access, calling, hooks, joining, succession


@contextmanager
def owned(code: str, owner: User) -> Iterator[Room]:
    """`access.changing`, for the owner alone."""
    with access.changing(code, owner):
        membership = access.as_member(code, owner)
        access.check_owner(membership)
        yield membership.room


def rename(code: str, owner: User, name: str) -> None:
    with owned(code, owner) as room:
        room.name = typed_names.title(name)
        room.save()


def replace_link(code: str, owner: User) -> Room:
    """Asked by a link that is already replaced, it leaves the new one as it is."""
    with owned(code, owner) as room:
        if room.code == code_in(code):
            FormerCode.objects.create(code=room.code, room=room)
            room.code = joining.unused_code()
            room.save()
            hooks.link_replaced.send(None, room=room)
    return room


def remove(code: str, owner: User, membership_id: int) -> None:
    """Its player cannot join again until `allow_back`, even if they have left or rejoined meanwhile."""
    with owned(code, owner) as room:
        player = room.memberships.filter(id=membership_id).values("user")
        latest = room.memberships.filter(user__in=player).order_by("joined_at", "id").last()
        if latest and latest.claim:
            raise _only_lent()
        if latest and not latest.is_owner:
            latest.left_at, latest.removed = latest.left_at or timezone.now(), True
            latest.save()
            hooks.member_gone.send(None, room=room, user_id=latest.user_id)
            calling.withdraw_alerts(room, [latest.user_id])


def allow_back(code: str, owner: User, membership_id: int) -> None:
    with owned(code, owner) as room:
        room.memberships.filter(id=membership_id).update(removed=False)


def hand_over(code: str, owner: User, membership_id: int) -> None:
    with access.changing(code, owner):
        own = access.as_member(code, owner)
        heir = access.members_of(own.room).filter(id=membership_id, user__is_active=True).first()
        if heir and heir.is_owner:
            return
        access.check_owner(own)
        if not heir:
            raise Conflict(_("That player has left, or is suspended."), "not_a_member")
        succession.give_to(heir)
        own.room.memberships.filter(id=own.id).update(owner_is_news=False)


def delete(code: str, owner: User) -> None:
    with owned(code, owner) as room:
        if succession.is_lent(room):
            raise _only_lent()
        calling.withdraw_alerts(room)
        room.delete()


def _only_lent() -> Conflict:
    return Conflict(
        _(
            "You own this room in place of a suspended owner, who gets it back if the suspension is lifted."
            " So you cannot delete it, or remove them."
        ),
        "lent",
    )
