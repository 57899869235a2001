"""A table with its people, as read from the database, and who is present and who is host."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import presence
from core.refusals import NotFound
from games.services.loading import Viewer
from games.typed_names import told_apart
from lobby.models import Gone, Member, Table

# While the host has been away for this long, the next person who is present acts as host.
HOST_WAITED_FOR = timedelta(minutes=2)


@dataclass(frozen=True, slots=True)
class Seating:
    table: Table
    # In the order in which they came.
    members: list[Member]
    # Those whom the host is keeping out.
    removed: list[Member]
    # By user id: until when each person is, or was, present.
    until: dict[int | None, datetime]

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
        if first is None or self.is_running or self.host_waited_for > timedelta():
            return first
        return next(filter(self.is_present, self.seated), first)

    @property
    def host_waited_for(self) -> timedelta:
        """How much longer the first to sit stays host while away. The time of a game does not count."""
        until = self.until[self.seated[0].user_id] if self.seated else presence.NEVER
        heard_at, game = until - place_of(self.table.code).lasts, self.table.game
        return max(heard_at, (game and game.finished_at) or heard_at) + HOST_WAITED_FOR - timezone.now()

    @property
    def is_agreed(self) -> bool:
        """Whether a table that starts by consent has everyone's, and they are all there."""
        is_ready = all(member and member.ready and self.is_present(member) for member in self.by_seat)
        return self.table.by_consent and is_ready and not self.is_running

    def is_present(self, member: Member) -> bool:
        return self.until[member.user_id] > timezone.now()

    @property
    def first_seat(self) -> int:
        """The seat that begins the next game, and so takes its first colour."""
        return self.table.games_started % self.table.seats

    def member(self, viewer: Viewer) -> Member | None:
        return next((member for member in self.members if member.user_id == viewer.pk), None)

    def is_removed(self, viewer: Viewer) -> bool:
        return any(member.user_id == viewer.pk for member in self.removed)

    @property
    def names(self) -> dict[int, str]:
        """What each person is called here, by user id. No two look the same.

        Someone may have just taken a guest's name for their account, and then it is the guest's that changes.
        """
        people = sorted(self.members + self.removed, key=lambda member: (member.user.is_guest, member.id))
        names = told_apart([(each.user.is_guest and each.name) or each.user.username for each in people])
        return {member.user_id: name for member, name in zip(people, names, strict=True)}


def place_of(code: str) -> presence.Place:
    return presence.Place(f"table:{code}")


def read(code: str, lock: bool = False) -> Seating:
    """With `lock`, the table's row is held, which comes before any change to its people. Raises NotFound."""
    tables = Table.objects.filter(code=code)
    if lock:
        tables.update(used_at=timezone.now())
    table = tables.select_related("game").first()
    if table is None:
        raise NotFound(_("There is no such table. Check the code, or ask for a new link."))
    people = table.members.exclude(gone=Gone.LEFT).select_related("user").order_by("joined_at", "id")
    members, removed = [each for each in people if not each.gone], [each for each in people if each.gone]
    return Seating(table, members, removed, presence.until(place_of(code), [each.user_id for each in people]))
