"""A table as one viewer sees it."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from accounts import blocks
from games.colours import colours_for
from games.models import Seat
from games.services.loading import Viewer
from lobby.models import Member
from lobby.services import lengths
from lobby.services.seating import Seating, read
from rooms.services import access

TABLES_SHOWN = 3


@dataclass(frozen=True)
class TableView(Seating):
    viewer: Viewer

    @cached_property
    def you(self) -> Member | None:
        return self.member(self.viewer)

    @property
    def role(self) -> str:
        if self.table.is_slow and self.is_in_game:
            return "playing"
        if self.you:
            return "waiting" if self.you.seat is None else "seated"
        return "removed" if self.keeps_out(self.viewer) else "visitor"

    @property
    def page_kind(self) -> str:
        """The table's own page is loaded again when this changes."""
        return self.role + "-slow" * self.table.is_slow + "-in-room" * bool(self.table.room_id)

    @property
    def may_start(self) -> bool:
        return self.is_host or (self.anyone_may_start and self.role == "seated")

    @property
    def may_make_room(self) -> bool:
        is_stranger = self.table.by_consent and self.role == "seated" and self.table.game and self.others
        return not (self.table.room_id or self.table.public) and (self.is_host or bool(is_stranger))

    @cached_property
    def is_in_offered_room(self) -> bool:
        return access.memberships_of(self.viewer).filter(room=self.table.offered_room_id).exists()

    @property
    def choices_each(self) -> int | None:
        return lengths.choices_each(self.table.rule_set) if self.table.is_slow else None

    @property
    def is_host(self) -> bool:
        return self.you is not None and self.you == self.host and not self.table.by_consent

    @cached_property
    def is_in_game(self) -> bool:
        """Whether the viewer has a seat in the running game, and has not left it."""
        playing = Seat.objects.filter(game=self.table.game_id, user=self.viewer.pk, left=False)
        return bool(self.you) and self.is_running and playing.exists()

    @property
    def spoken_code(self) -> str:
        code = self.table.code.upper()
        return " ".join(code[start : start + 4] for start in range(0, len(code), 4))

    @property
    def rows(self) -> list[tuple[int, Member | None, str]]:
        """Each seat, with its colour in the next game or the running one."""
        table = self.table
        colours, first = colours_for(table.rule_set.rules, table.seats), table.games_started - self.is_running
        return [(seat, each, colours[(seat - first) % table.seats]) for seat, each in enumerate(self.by_seat)]

    @property
    def has_room(self) -> bool:
        return bool(self.free_seats) and not self.is_running

    @property
    def shows_free_seats(self) -> bool:
        """Whether each has a button. Someone who sits alone has no reason to move."""
        return self.role != "seated" or bool(self.others) or self.table.rule_set.rules.teams

    @property
    def sitting_starts(self) -> bool:
        return self.starts_when_full and len(self.free_seats) == 1

    @cached_property
    def others(self) -> list[Member]:
        """A rival whom the viewer has blocked seems to have gone.

        So does one who asked for a rematch and then blocked them. Any other blocker just never answers.
        """
        others = [member for member in self.by_seat if member and member != self.you]
        if not self.is_blocked:
            return others
        blocked = blocks.blocked_by(self.viewer.pk)
        return [member for member in others if not (member.ready or member.user_id in blocked)]

    @property
    def here(self) -> list[str]:
        return [member.called for member in self.others if member.is_present]

    @property
    def away(self) -> dict[str, str]:
        """The names of those whom a start must wait for, by their users' ids."""
        awaited = [] if self.table.is_slow else self.others
        return {str(member.user_id): member.called for member in awaited if not member.is_present}

    @property
    def partner(self) -> Member | None:
        """In a game of teams."""
        return self.by_seat[(self.you.seat + 2) % 4] if self.you and self.you.seat is not None else None

    @property
    def waiting(self) -> list[Member]:
        return [member for member in self.members if member.seat is None and member.is_present]


def view_of(seating: Seating, viewer: Viewer) -> TableView:
    return TableView(seating.table, seating.members, seating.removed, viewer)


def own_tables(viewer: Viewer) -> list[TableView]:
    """The person's latest tables with friends.

    One whose game is running is listed as that game, and a room stands for its tables that have had one.
    """
    members = Member.objects.filter(user=viewer.pk, gone="").exclude(table__game__ending="")
    wanted = members.filter(Q(table__by_consent=False, table__room=None) | Q(table__games_started=0))
    wanted = wanted.exclude(table__room__close_reason__gt="")
    codes = wanted.order_by("-table__used_at").values_list("table_id", flat=True)[:TABLES_SHOWN]
    return [view_of(read(code), viewer) for code in codes] if viewer.pk else []
