"""What staff do to a room. Each says whether it changed anything."""

from django.db import transaction

from rooms.models import Room
from rooms.services import access, calling


def close(room_id: int, reason: str) -> bool:
    """Its members see `reason` in place of the room, and its link finds nothing for anyone else."""
    return _set_reason(room_id, reason)


def reopen(room_id: int) -> bool:
    return _set_reason(room_id, "")


@transaction.atomic
def _set_reason(room_id: int, reason: str) -> bool:
    for room in access.lock(Room.objects.filter(id=room_id)):
        if bool(room.close_reason) != bool(reason):
            Room.objects.filter(id=room_id).update(close_reason=reason)
            calling.withdraw_alerts(room)
            access.announce(room)
            return True
    return False
