"""What a tournament does by itself: start on time, draw each round, and finish.

`advance` looks at what is stored, and takes whichever steps are due, each in a transaction of its own. So
it can be run twice at once, or killed at any moment.
"""

import secrets
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts import presence
from core import task_queue
from games.computers import review
from tournaments.formats import knockout, matching, pairs, standings
from tournaments.models import Match, MatchPlayer, Status, Tournament
from tournaments.services import matches, progress, ranks
from tournaments.services.changes import changing, find, place_of
from tournaments.services.progress import Progress

FEWEST_ENTRANTS = 2
# Between a round's last result and the next round's games.
BREAK = timedelta(seconds=10)
# After the last game, how long the ranks wait for a grade that would break a tie.
LONGEST_GRADING = timedelta(minutes=5)

_GAME_IS_OVER = Q(has_begun=True) & (Q(game=None) | Q(game__finished_at__isnull=False))


def due() -> list[str]:
    """The codes of the tournaments that may have a step to take."""
    not_over = Match.objects.filter(tournament=OuterRef("pk"), ended_at=None)
    has_work = Exists(not_over.filter(Q(has_begun=False) | _GAME_IS_OVER)) | ~Exists(not_over)
    on_time = Q(status=Status.OPEN, starts_at__lte=timezone.now())
    return list(
        Tournament.objects.filter(on_time | (Q(status=Status.RUNNING) & has_work)).values_list(
            "pk", flat=True
        )
    )


def advance(code: str) -> None:
    _start_on_time(find(code))
    while (tournament := find(code)).status == Status.RUNNING:
        not_over = tournament.matches.filter(ended_at=None).order_by("number")
        for match in not_over.filter(_GAME_IS_OVER):
            matches.take_result(tournament, match)
        for match in not_over.filter(has_begun=False):
            matches.begin(tournament, match)
        if not_over.exists() or not _draw_or_finish(progress.read(tournament)):
            return


def close_entries(tournament: Tournament) -> None:
    """Call it within `changing`. The next `advance` draws the first round."""
    tournament.status, tournament.weights_version = Status.RUNNING, review.WEIGHTS_VERSION
    tournament.entrants.exclude(out="").delete()


def _start_on_time(tournament: Tournament) -> None:
    def is_time(each: Tournament) -> bool:
        return each.status == Status.OPEN and each.starts_at is not None and each.starts_at <= timezone.now()

    if is_time(tournament):
        with changing(tournament.code) as tournament:
            if is_time(tournament) and tournament.entered.count() >= FEWEST_ENTRANTS:
                close_entries(tournament)
            elif is_time(tournament):
                tournament.starts_at = None


def _draw_or_finish(so_far: Progress) -> bool:
    """For a tournament whose matches are all over. Says whether there may be more to do now."""
    read = so_far.tournament
    goes_on = len(so_far.still_in) >= FEWEST_ENTRANTS and (read.is_knockout or read.round != read.rounds)
    if not goes_on and _waits_for_grades(so_far):
        return False
    # The search is slow for the most entrants, so it is made before the lock is taken.
    tables = _tables(so_far) if goes_on else {}
    with changing(read.code) as tournament:
        if (tournament.status, tournament.round) != (Status.RUNNING, read.round):
            return False
        if goes_on:
            _store_round(tournament, tables)
        else:
            tournament.status, tournament.finished_at = Status.FINISHED, timezone.now()
            ranks.settle(tournament)
    return goes_on


def _tables(so_far: Progress) -> dict[int, list[int]]:
    tournament, lots = so_far.tournament, secrets.SystemRandom()
    still_in = [entrant.pk for entrant in so_far.still_in]
    if tournament.is_knockout:
        return knockout.draw(still_in, tournament.seats, so_far.results, lots)
    until = presence.until(place_of(tournament.code), [each.user_id for each in so_far.still_in])
    around = [each.pk for each in so_far.still_in if not _has_gone(so_far, each.pk, until[each.user_id])]
    playing = around if len(around) >= FEWEST_ENTRANTS else still_in
    points = {each.entrant: each.points for each in so_far.standings if each.entrant in playing}
    if tournament.seats == 2:
        assert tournament.rounds
        return dict(enumerate(pairs.draw(points, so_far.results, tournament.rounds - tournament.round, lots)))
    return dict(enumerate(matching.draw(points, tournament.seats, so_far.results, lots)))


def _has_gone(so_far: Progress, entrant: int, present_until: datetime) -> bool:
    """Whether they did not come to their last game, and have not been heard from since it ended.

    It is not said of someone who had a seat: a bot does not ask while it plays, and the draw follows at once.
    """
    for match in reversed(so_far.matches):
        for player in so_far.players[match.pk]:
            if player.entrant_id == entrant and match.ended_at:
                came = player.seat is not None or player.place is not None
                return not came and present_until < match.ended_at
    return False


def _store_round(tournament: Tournament, tables: dict[int, list[int]]) -> None:
    tournament.begins_at = timezone.now() + (BREAK if tournament.round else timedelta())
    if tournament.round:
        task_queue.after_commit(
            "tournaments.tasks.advance", tournament.code, queue=task_queue.TURNS, countdown=BREAK.seconds
        )
    tournament.round = number = tournament.round + 1
    # A bracket of twos keeps its shape, whoever drops out.
    if tournament.is_knockout and (number == 1 or tournament.seats > 2):
        tournament.rounds = number + knockout.rounds_after(len(tables))
    drawn = Match.objects.bulk_create(
        Match(
            tournament=tournament,
            round=number,
            number=table,
            going_on=knockout.going_on(len(entrants), len(tables)) if tournament.is_knockout else 0,
        )
        for table, entrants in tables.items()
    )
    MatchPlayer.objects.bulk_create(
        MatchPlayer(match=match, entrant_id=entrant, round=number)
        for match in drawn
        for entrant in tables[match.number]
    )


def _waits_for_grades(so_far: Progress) -> bool:
    if not standings.tied(so_far.standings) & so_far.being_graded:
        return False
    return (
        timezone.now() < max(match.ended_at for match in so_far.matches if match.ended_at) + LONGEST_GRADING
    )
