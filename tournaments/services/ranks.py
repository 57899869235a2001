"""The final ranks. They are stored once, and only a moderator's ruling changes them."""

from dataclasses import replace

from django.utils import timezone

from core.refusals import Conflict
from tournaments.formats import standings
from tournaments.formats.standings import Standing
from tournaments.models import Entrant, Out, Status, Tournament
from tournaments.services import progress
from tournaments.services.changes import changing
from tournaments.services.progress import Progress


def finish(tournament: Tournament) -> None:
    """Call it within `changing`."""
    tournament.status, tournament.finished_at = Status.FINISHED, timezone.now()
    so_far = progress.read(tournament)
    _store(so_far, so_far.standings)


def disqualify(code: str, entrant_id: int) -> None:
    """For a moderator, after the end: the entrant ranks last, and the others keep their order."""
    with changing(code) as tournament:
        ruled_on = tournament.entrants.filter(pk=entrant_id).exclude(out=Out.REMOVED)
        if tournament.status != Status.FINISHED or not ruled_on.update(out=Out.REMOVED):
            raise Conflict("There is nobody to disqualify.", "already_done")
        so_far = progress.read(tournament)
        in_order = [replace(each, order=(each.rank,)) for each in so_far.standings]
        _store(so_far, standings.ranked(standings.put_last(in_order, so_far.removed), {}))


def _store(so_far: Progress, rows: list[Standing]) -> None:
    leaders = (each for each in rows if each.rank == 1)
    if not (so_far.tournament.stopped or any(_may_be_champion(so_far, each) for each in leaders)):
        rows = standings.with_nobody_first(rows)
    Entrant.objects.bulk_update([Entrant(pk=each.entrant, rank=each.rank) for each in rows], ["rank"])


def _may_be_champion(so_far: Progress, leader: Standing) -> bool:
    entrant, tournament = so_far.entrants[leader.entrant], so_far.tournament
    placed = [result for result in so_far.results if result.places.get(entrant.pk)]
    if tournament.is_knockout:
        has_earned_it = not entrant.out or any(result.round == tournament.rounds for result in placed)
    else:
        has_earned_it = leader.points > 0
    # A bye is given without asking who is there.
    has_only_byes = all(len(result.places) == 1 for result in placed)
    is_away = tournament.begins_at is not None and entrant.present_until < tournament.begins_at
    return has_earned_it and entrant.out != Out.REMOVED and not (has_only_byes and is_away)
