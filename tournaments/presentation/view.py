"""What every page of a tournament shows: what it is, and the people in it."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.utils.translation import gettext as _

from accounts import avatars, presence
from games.presentation.rule_sets import RuleSet
from games.services.loading import Viewer
from tournaments.models import Entrant, Format, Out, Status, Tournament
from tournaments.services import matches, naming, progress
from tournaments.services.changes import place_of
from tournaments.services.progress import Progress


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


class Snapshot:
    """A tournament as it stands, read once for all who look at it."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @cached_property
    def so_far(self) -> Progress:
        return progress.read_to_show(self.tournament)

    @cached_property
    def entrants(self) -> dict[int, EntrantView]:
        """By id, in the order in which they joined, and with those who are out before the start."""
        names = naming.names_of(self._stored)
        here = set(presence.here(place_of(self.tournament.code)).values_list("user", flat=True))
        return {each.pk: _entrant_view(each, names[each.pk], each.user_id in here) for each in self._stored}

    @cached_property
    def wait_ends(self) -> datetime:
        assert self.tournament.begins_at
        return matches.wait_ends(self.tournament.begins_at)

    @cached_property
    def by_user(self) -> dict[int, Entrant]:
        return {each.user_id: each for each in self._stored if each.user_id}

    @cached_property
    def _stored(self) -> list[Entrant]:
        return list(self.tournament.entrants.select_related("user").order_by("id"))


def view_of(snapshot: Snapshot, viewer: Viewer) -> TournamentView:
    tournament, own = snapshot.tournament, snapshot.by_user.get(viewer.pk or 0)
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


def _entrant_view(entrant: Entrant, name: str, is_present: bool) -> EntrantView:
    user = entrant.user
    if user is None:
        return EntrantView(entrant.pk, name, avatars.NOBODY, False, False, False, entrant.out)
    return EntrantView(
        id=entrant.pk,
        name=name,
        avatar=user.shown_avatar,
        guest=bool(entrant.name) and user.is_guest,
        bot=user.is_bot,
        present=is_present,
        out=entrant.out,
    )
