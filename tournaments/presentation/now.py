"""What a tournament is to one viewer, and what comes next for them."""

import math
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from games.services.loading import Viewer
from live.parts import once
from tournaments.models import Entrant, Out, Status
from tournaments.services import matches
from tournaments.services.progress import Progress

NAMES_SHOWN = 12


class Role(NamedTuple):
    """A page is loaded again when this changes."""

    status: str
    is_in: bool
    is_host: bool
    is_removed: bool

    def __str__(self) -> str:
        return f"{self.status}-{self.is_in:d}-{self.is_host:d}-{self.is_removed:d}"


class Now(NamedTuple):
    """It holds plain values, so that viewers for whom it is the same share a drawing."""

    out: str = ""
    rank: int | None = None
    # The state of the viewer's match in this round, if they have one, and while it waits, who else is at it.
    match: str = ""
    has_bye: bool = False
    rivals: tuple[str, ...] = ()
    # Who has not come: to the viewer's table, or for someone who only watches, to any.
    away: tuple[str, ...] = ()
    # In whole seconds, and 0 once it has passed: until the round begins, and until its tables stop waiting.
    begins_in: int = 0
    waits_for: int = 0


def entry_of(so_far: Progress, viewer: Viewer) -> Entrant | None:
    return next((each for each in so_far.everyone if each.user_id == viewer.pk), None) if viewer.pk else None


def role_of(so_far: Progress, viewer: Viewer) -> Role:
    tournament, own = so_far.tournament, entry_of(so_far, viewer)
    return Role(
        tournament.status,
        is_in=own is not None and not own.out and tournament.status != Status.FINISHED,
        is_host=viewer.pk is not None and tournament.host_id == viewer.pk,
        is_removed=own is not None and own.out == Out.REMOVED,
    )


def now_of(so_far: Progress, viewer: Viewer) -> Now:
    tournament, own = so_far.tournament, entry_of(so_far, viewer)
    if own and (own.out or own.rank):
        return Now(own.out, own.rank)
    if tournament.status != Status.RUNNING or tournament.begins_at is None:
        return Now()
    tables = so_far.not_over
    if own:
        tables = [player.match for player in so_far.draws[own.pk] if player.round == tournament.round]
    drawn = [
        so_far.entrants[each.entrant_id]
        for match in tables
        if match.state == "waiting"
        for each in match.drawn
    ]
    awaited = [entrant for entrant in drawn if not entrant.out and entrant != own]
    begins_in, yours = _seconds_until(tournament.begins_at), tables[0] if own and tables else None
    away = [] if begins_in else [each.called for each in awaited if not each.is_present]
    return Now(
        match=yours.state if yours else "",
        has_bye=yours is not None and len(yours.drawn) == 1,
        rivals=tuple(each.called for each in awaited) if own else (),
        away=(*away[:NAMES_SHOWN], "…") if len(away) > NAMES_SHOWN else tuple(away),
        begins_in=begins_in,
        waits_for=_seconds_until(once(matches.wait_ends, tournament.begins_at)) if away else 0,
    )


def _seconds_until(moment: datetime) -> int:
    return max(0, math.ceil((moment - timezone.now()).total_seconds()))
