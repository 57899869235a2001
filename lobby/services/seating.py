"""A table with its people, as read from the database, and who is host."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import blocks, presence
from chat.services import conversations
from core import notices
from core.refusals import Forbidden, NotFound
from games.services.loading import Viewer
from lobby.models import Gone, Member, Table
from rooms.services import access, people

# While the host has been away for this long, the next person who is present acts as host. At a slow table
# it is the time for a turn.
HOST_WAITED_FOR = timedelta(minutes=2)

TABLES = Table.objects.select_related("game", "room")


@dataclass(frozen=True)
class Seating:
    table: Table
    # In the order in which they came.
    members: list[Member]
    # Those whom the host is keeping out.
    removed: list[Member]

    @property
    def is_running(self) -> bool:
        return self.table.game is not None and not self.table.game.ending

    @property
    def seated(self) -> list[Member]:
        return [member for member in self.members if member.seat is not None]

    @property
    def by_seat(self) -> list[Member | None]:
        taken = {member.seat: member for member in self.seated}
        return [taken.get(seat) for seat in range(self.table.seats)]

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat, member in enumerate(self.by_seat) if member is None]

    @property
    def host(self) -> Member | None:
        first = next(iter(self.seated), None)
        if self.is_running or self.host_waited_for:
            return first
        return next((member for member in self.seated if member.is_present), first)

    @property
    def host_waited_for(self) -> float | None:
        """Seconds for which the first to sit stays host, while away. The time of a game does not count."""
        if not self.seated or self.seated[0].is_present:
            return None
        heard_at, game = self.seated[0].present_until - place_of(self.table.code).lasts, self.table.game
        wait = timedelta(hours=self.table.turn_hours) if self.table.turn_hours else HOST_WAITED_FOR
        left = max(heard_at, (game and game.finished_at) or heard_at) + wait - timezone.now()
        return left.total_seconds() if left > timedelta() else None

    @property
    def is_agreed(self) -> bool:
        """Whether a table that starts by consent has everyone's, and they are all there."""
        is_ready = all(member and member.ready and member.is_present for member in self.by_seat)
        return self.table.by_consent and is_ready and not self.is_running and not self.is_blocked

    @cached_property
    def is_blocked(self) -> bool:
        """Whether one of two strangers has blocked the other."""
        return self.table.by_consent and bool(blocks.pairs_among(each.user_id for each in self.seated))

    @property
    def anyone_may_start(self) -> bool:
        """A slow table waits for its host only to give seats to computers for the first time."""
        return self.table.is_slow and (self.table.games_started > 0 or not self.free_seats)

    @property
    def starts_when_full(self) -> bool:
        """Teams are left time to choose their partners."""
        return self.table.is_slow and not self.table.rule_set.rules.teams

    @property
    def can_lose_empty_seats(self) -> bool:
        return len(self.seated) > 1 and bool(self.free_seats) and not self.table.rule_set.rules.teams

    def member(self, viewer: Viewer) -> Member | None:
        return next((member for member in self.members if member.user_id == viewer.pk), None)

    def keeps_out(self, viewer: Viewer) -> bool:
        return any(member.user_id == viewer.pk for member in self.removed)


def place_of(code: str) -> presence.Place:
    return presence.Place(f"table:{code}")


def announce(table: Table) -> None:
    """Tell the pages that show the table: its own, its chat's and its room's."""
    notices.announce(place_of(table.code).name)
    if table.conversation_id:
        conversations.audience_changed(table.conversation_id)
    if table.room_id:
        notices.announce(f"room-tables:{table.room_id}")


def check_open_to(table: Table, viewer: Viewer) -> None:
    """Raises Forbidden for a room's table, unless the viewer is a member and the room is open."""
    if table.room:
        if not access.memberships_of(viewer).filter(room=table.room).exists():
            detail = _("This table is for the members of a room. Ask one of them for the room’s link.")
            raise Forbidden(detail, "not_a_member")
        access.check_open(table.room)


def find(code: str) -> Table:
    """Raises NotFound."""
    if (table := TABLES.filter(code=code).first()) is None:
        raise NotFound(_("There is no such table. Check the code, or ask for a new link."))
    return table


def read(code: str) -> Seating:
    """Raises NotFound."""
    return with_people(find(code))


def with_people(table: Table) -> Seating:
    members = table.members.exclude(gone=Gone.LEFT).order_by("joined_at", "id")
    found = people.read(members, place_of(table.code))
    return Seating(table, [each for each in found if not each.gone], [each for each in found if each.gone])
