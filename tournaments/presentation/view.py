"""What every page of a tournament shows: what it is, and the people in it."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from accounts import avatars
from games.presentation.rule_sets import RuleSet
from games.services.loading import Viewer
from tournaments.models import Entrant, Format, Out, Status, Tournament
from tournaments.services import entries, naming


@dataclass(frozen=True, slots=True)
class EntrantView:
    id: int
    name: str
    avatar: str
    # Whether the name is one that a guest typed.
    guest: bool
    bot: bool
    present: bool
    out: str
    is_you: bool


@dataclass(frozen=True, slots=True)
class OwnEntry:
    id: int
    out: str


@dataclass(frozen=True, slots=True)
class TournamentView:
    code: str
    name: str
    format: str
    seats: int
    rule_set: RuleSet
    turn_seconds: int
    starts_at: datetime | None
    status: str
    is_cancelled: bool
    round: int
    rounds: int | None
    is_host: bool
    # None too for someone who is out before the start.
    you: OwnEntry | None
    is_removed: bool

    @property
    def is_knockout(self) -> bool:
        return self.format == Format.KNOCKOUT

    @property
    def format_name(self) -> str:
        return str(Format(self.format).label)

    @property
    def is_in(self) -> bool:
        return self.you is not None and not self.you.out and self.status != Status.FINISHED

    @property
    def role(self) -> str:
        """A page is loaded again when this changes."""
        return f"{self.status}-{self.is_in:d}-{self.is_host:d}-{self.is_removed:d}"

    @property
    def round_name(self) -> str:
        return self.name_of_round(self.round)

    def name_of_round(self, number: int) -> str:
        if self.is_knockout and number == self.rounds:
            return _("Final")
        if self.is_knockout and number + 1 == self.rounds:
            return _("Semi-finals")
        return _("Round %(number)d of %(rounds)d") % {"number": number, "rounds": self.rounds or number}


def view_of(tournament: Tournament, viewer: Viewer) -> TournamentView:
    own = tournament.entrants.filter(user=viewer.pk).first() if viewer.pk else None
    left_early = own and own.out and tournament.status == Status.OPEN
    return TournamentView(
        code=tournament.code,
        name=tournament.name,
        format=tournament.format,
        seats=tournament.seats,
        rule_set=RuleSet(tournament.chosen_rules, tournament.seats, tournament.tokens, sets_places=True),
        turn_seconds=tournament.turn_seconds,
        starts_at=tournament.starts_at,
        status=tournament.status,
        is_cancelled=bool(tournament.stopped),
        round=tournament.round,
        rounds=tournament.rounds,
        is_host=viewer.pk is not None and tournament.host_id == viewer.pk,
        you=OwnEntry(own.pk, own.out) if own and not left_early else None,
        is_removed=own is not None and own.out == Out.REMOVED,
    )


def entrant_views(tournament: Tournament, viewer: Viewer) -> dict[int, EntrantView]:
    """By id, in the order in which they joined, and with those who are out before the start."""
    entrants = list(tournament.entrants.select_related("user").order_by("id"))
    names = naming.names_of(entrants)
    return {entrant.pk: _entrant_view(entrant, names[entrant.pk], viewer) for entrant in entrants}


def _entrant_view(entrant: Entrant, name: str, viewer: Viewer) -> EntrantView:
    user = entrant.user
    if user is None:
        return EntrantView(entrant.pk, name, avatars.NOBODY, False, False, False, entrant.out, False)
    return EntrantView(
        id=entrant.pk,
        name=name,
        avatar=user.shown_avatar,
        guest=bool(entrant.name) and user.is_guest,
        bot=user.is_bot,
        present=entries.is_present(entrant),
        out=entrant.out,
        is_you=user.pk == viewer.pk,
    )
