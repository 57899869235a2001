"""Who owns a room after its owner has gone, or while they are suspended. Hold the room first."""

from django.db.models import F, Max

from rooms.models import Membership, Room
from rooms.services import access


def keep_an_owner(room: Room) -> None:
    """Give a room back after a suspension, or else pass it on if it has no owner who can sign in.

    An empty one is deleted.
    """
    lost_first = F("claim").asc(nulls_last=True)
    order = ("-user__is_active", lost_first, "-is_owner", "user__is_bot", "joined_at", "id")
    heir = access.members_of(room).order_by(*order).first()
    if heir is None:
        room.delete()
    elif not heir.is_owner:
        give_to(heir)


def give_to(membership: Membership) -> None:
    """Make this member the owner, and let every member know."""
    members = access.members_of(membership.room_id)
    last_claim = members.aggregate(last=Max("claim", default=0))["last"]
    members.filter(is_owner=True, user__is_active=False).update(claim=last_claim + 1)
    if membership.claim:
        # Whoever lost the room later had it only in this member's place.
        members.filter(claim__gte=membership.claim).update(claim=None)
    members.update(is_owner=False, owner_is_news=True)
    members.filter(id=membership.id).update(is_owner=True)


def is_lent(room: Room) -> bool:
    """Whether it goes back to a former owner, should their suspension be lifted."""
    return access.members_of(room).filter(claim__isnull=False).exists()
