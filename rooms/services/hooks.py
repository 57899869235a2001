"""What a room tells, and asks of, the apps that build on it."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from django.dispatch import Signal

# Sent with `room` and `user_id`, while the room is held, when someone leaves or is removed.
member_gone = Signal()
# Sent with `room`, while it is held. Whatever else lets people in by its old link must stop.
link_replaced = Signal()
# Sent with `room_ids`. A receiver returns a list of `RoomTable`.
tables_wanted = Signal()


class RoomTable(NamedTuple):
    room_id: int
    code: str
    is_playing: bool
    # Whether someone is there now, with a free seat beside them.
    is_waiting: bool


def tables_in(room_ids: Sequence[int]) -> list[RoomTable]:
    answers = tables_wanted.send(None, room_ids=room_ids)
    return [table for _receiver, tables in answers for table in cast("list[RoomTable]", tables)]
