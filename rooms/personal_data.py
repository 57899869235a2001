"""A player in rooms. `core.personal_data` says what each name here is for."""

from datetime import datetime

from django.db.models import Exists, OuterRef

from accounts.models import User
from rooms.models import Membership
from rooms.services import access


def lock(users: list[User]) -> None:
    for room in access.lock_rooms_of(*users):
        access.announce(room.id)


def keeps_guests(since: datetime) -> Exists:
    return Exists(Membership.objects.filter(user=OuterRef("pk"), left_at=None, room__used_at__gte=since))
