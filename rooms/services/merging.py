"""A guest who signs in stays in their rooms."""

from django.db.models import F

from accounts.models import User
from rooms.models import Room
from rooms.services import access, hooks, joining


def merge(room: Room, guest: User, account: User) -> None:
    """Where both have been in the room, the account's stays stand. Hold the players and the room first.

    A removal of either holds for the account, unless it is a member or the guest is the owner. The account
    may be a guest too, who has come from another device.
    """
    guests, own = room.memberships.filter(user=guest), room.memberships.filter(user=account)
    if not own.exists():
        guests.update(user=account, name=F("name") if account.is_guest else "")
        return
    last = guests.order_by("id").last()
    if last is None:
        return
    guests.delete()
    if last.is_owner:
        own.update(removed=False)
    if not own.filter(left_at=None).exists():
        if last.removed:
            own.filter(id=own.latest("id").id).update(removed=True)
        elif own.filter(removed=True).exists():
            hooks.member_gone.send(None, room=room, user_id=account.pk)
        elif last.left_at is None:
            joining.begin_stay(room, account)
            own.update(name=last.name if account.is_guest else "")
    if last.is_owner:
        access.members_of(room).filter(user=account).update(is_owner=True)
