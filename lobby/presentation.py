"""A table as one viewer may see it. Pages and the API get this, never a model."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.colours import colours_for
from games.models import Seat
from games.presentation.rule_sets import RuleSet
from games.services.loading import Viewer
from lobby.models import Member
from lobby.services.seating import Seating


@dataclass(frozen=True, slots=True)
class PersonView:
    id: int
    name: str
    present: bool
    wins: int
    ready: bool
    # Whether the name is one that a guest typed.
    guest: bool
    bot: bool
    avatar: str

    @property
    def label(self) -> str:
        return _("guest") if self.guest else _("bot") if self.bot else ""

    @property
    def presence(self) -> str:
        return _("here now") if self.present else ""


@dataclass(frozen=True, slots=True)
class TableView:
    code: str
    rule_set: RuleSet
    turn_seconds: int | None
    level: str
    by_consent: bool
    seats: list[PersonView | None]
    waiting: list[PersonView]
    # Those whom the host is keeping out. None unless the viewer is the host.
    removed: list[PersonView] | None
    # For the next game, or the running one.
    colours: list[str]
    first_seat: int
    host: int | None
    you: int | None
    is_member: bool
    is_removed: bool
    game: str | None
    is_running: bool
    # Whether the viewer has a seat in the running game, and has not left it.
    is_in_game: bool

    @property
    def spoken_code(self) -> str:
        return " ".join(self.code[start : start + 4] for start in range(0, len(self.code), 4)).upper()

    @property
    def rows(self) -> list[tuple[int, PersonView | None, str]]:
        return [(seat, person, self.colours[seat]) for seat, person in enumerate(self.seats)]

    @property
    def role(self) -> str:
        """A page is loaded again when this changes."""
        if self.is_removed:
            return "removed"
        return "seated" if self.you is not None else "waiting" if self.is_member else "visitor"

    @property
    def is_host(self) -> bool:
        return self.you is not None and self.you == self.host and not self.by_consent

    @property
    def host_name(self) -> str:
        return next((person.name for seat, person, _colour in self.rows if person and seat == self.host), "")

    @property
    def has_room(self) -> bool:
        return None in self.seats and not self.is_running

    @property
    def others(self) -> list[PersonView]:
        return [person for seat, person in enumerate(self.seats) if person and seat != self.you]

    @property
    def partner(self) -> PersonView | None:
        return self.seats[(self.you + 2) % 4] if self.you is not None and self.rule_set.rules.teams else None

    @property
    def here(self) -> list[str]:
        return [person.name for person in self.others if person.present]

    @property
    def away(self) -> list[str]:
        return [person.name for person in self.others if not person.present]

    @property
    def away_ids(self) -> str:
        return " ".join(str(person.id) for person in self.others if not person.present)

    @property
    def is_ready(self) -> bool:
        return any(person and person.ready for seat, person in enumerate(self.seats) if seat == self.you)


def view_of(seating: Seating, viewer: Viewer) -> TableView:
    table, own, host = seating.table, seating.member(viewer), seating.host
    first = (seating.first_seat - seating.is_running) % table.seats
    colours = colours_for(table.game_rules, table.seats)
    names = seating.names
    playing = Seat.objects.filter(game=table.game_id, user=viewer.pk, left=False)
    return TableView(
        code=table.code,
        rule_set=RuleSet(table.game_rules, table.seats, table.tokens),
        turn_seconds=table.turn_seconds,
        level=table.level,
        by_consent=table.by_consent,
        seats=[_person(seating, member, names) if member else None for member in seating.by_seat],
        waiting=[
            _person(seating, member, names)
            for member in seating.members
            if member.seat is None and seating.is_present(member)
        ],
        removed=[_person(seating, member, names) for member in seating.removed]
        if own and own == host
        else None,
        colours=[colours[(seat - first) % table.seats] for seat in range(table.seats)],
        first_seat=first,
        host=host.seat if host else None,
        you=own.seat if own else None,
        is_member=own is not None,
        is_removed=seating.is_removed(viewer),
        game=table.game_id,
        is_running=seating.is_running,
        is_in_game=bool(own) and seating.is_running and playing.exists(),
    )


def _person(seating: Seating, member: Member, names: dict[int, str]) -> PersonView:
    user = member.user
    return PersonView(
        user.pk,
        names[user.pk],
        seating.is_present(member),
        member.wins,
        member.ready,
        user.is_guest and bool(member.name),
        user.is_bot,
        user.shown_avatar,
    )
