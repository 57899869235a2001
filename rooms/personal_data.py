"""A player in rooms. `core.personal_data` says what each name here is for."""

from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef

from accounts.models import User
from core.personal_data import OnDeletion, Stored
from rooms.models import Membership
from rooms.services import access, merging, succession

STORED = {"rooms.Membership.user": Stored("rooms", OnDeletion.DELETED)}
FIELDS = ["is_owner", "joined_at", "left_at", "removed", "claim"]


def lock(users: list[User]) -> None:
    for room in access.lock_rooms_of(*users):
        access.announce(room)


def keeps_guests(since: datetime) -> Exists:
    return Exists(Membership.objects.filter(user=OuterRef("pk"), left_at=None, room__used_at__gte=since))


def merge(guest: User, account: User) -> None:
    for room in access.lock_rooms_of(guest):
        merging.merge(room, guest, account)


def standing_changed(user: User) -> None:
    """Lend out the rooms of a suspended owner, or give them back."""
    for room in access.lock_rooms_of(user):
        access.announce(room)
        succession.keep_an_owner(room)


def export(user: User) -> dict[str, Any]:
    """It leaves out the codes of rooms, since anyone who has one can join. Each room is also a league."""
    rooms, leagues = [], []
    for stay in Membership.objects.filter(user=user).select_related("room").order_by("id"):
        leagues.append({"name": stay.room.name, **{name: getattr(stay, name) for name in FIELDS}})
        called_at = stay.room.called_at if stay.room.caller_id == stay.id else None
        rooms.append(leagues[-1] | {"your_name": stay.name, "called_everyone_at": called_at})
    return {"rooms": rooms, "leagues": leagues}


def erase(user: User) -> None:
    rooms = access.lock_rooms_of(user)
    Membership.objects.filter(user=user).delete()
    for room in rooms:
        succession.keep_an_owner(room)
