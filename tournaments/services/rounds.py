"""What a tournament does by itself: start on time, draw each round, and finish.

`advance` looks at what is stored, and takes whichever steps are due, each in a transaction of its own. So
it can be run twice at once, or killed at any moment.
"""

import secrets
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from core import task_queue
from games.computers import review
from tournaments.formats import knockout, matching, pairs, standings
from tournaments.models import Entrant, Match, MatchPlayer, Status, Tournament
from tournaments.services import alerts, matches, progress, ranks
from tournaments.services.changes import changing, find
from tournaments.services.progress import Progress

FEWEST_ENTRANTS = 2
# Between a round's last result and the next round's games.
BREAK = timedelta(seconds=10)
# After the last game, how long the ranks wait for a grade that would break a tie.
LONGEST_GRADING = timedelta(minutes=5)


def due() -> list[str]:
    """The codes of the tournaments that may have a step to take."""
    not_over = Match.objects.filter(tournament=OuterRef("pk"), ended_at=None)
    has_work = Exists(not_over.filter(Q(has_begun=False) | matches.GAME_IS_OVER)) | ~Exists(not_over)
    on_time = Q(status=Status.OPEN, starts_at__lte=timezone.now())
    found = Tournament.objects.filter(on_time | alerts.is_due() | (Q(status=Status.RUNNING) & has_work))
    return list(found.values_list("pk", flat=True))


def advance(code: str) -> None:
    _warn(code)
    _start_on_time(code)
    matches.take_results(code)
    while (tournament := find(code)).status == Status.RUNNING:
        if not _take_step(progress.read(tournament)):
            return


def close_entries(tournament: Tournament) -> None:
    """Call it within `changing`. The next `advance` draws the first round."""
    tournament.status, tournament.weights_version = Status.RUNNING, review.WEIGHTS_VERSION
    tournament.entrants.exclude(out="").delete()


def _warn(code: str) -> None:
    due = Tournament.objects.filter(alerts.is_due(), code=code)
    if due.exists():
        with changing(code) as tournament:
            if due.exists():
                alerts.warn(tournament)


def _start_on_time(code: str) -> None:
    on_time = Tournament.objects.filter(code=code, status=Status.OPEN, starts_at__lte=timezone.now())
    if not on_time.exists():
        return
    with changing(code) as tournament:
        # The host may have just started it, or changed its time.
        if on_time.exists():
            if tournament.entered.count() >= FEWEST_ENTRANTS:
                close_entries(tournament)
                alerts.tell_of_start(tournament, is_on_time=True)
            else:
                tournament.starts_at = None
                alerts.forget(tournament)


def _take_step(so_far: Progress) -> bool:
    """Begin the matches that are ready, or else draw the next round, or finish. Says whether it did.

    It decides before it takes any lock: the draw is slow for the most entrants, and a lock wakes every page.
    """
    read, tables = so_far.tournament, {}
    if so_far.not_over:
        if not matches.ready(so_far):
            return False
    elif len(so_far.still_in) >= FEWEST_ENTRANTS and (read.is_knockout or not read.is_in_last_round):
        tables = _tables(so_far)
    elif _waits_for_grades(so_far):
        return False
    held = {entrant.user_id for entrant in so_far.still_in}
    with changing(read.code, *held) as tournament:
        if (tournament.status, tournament.round) != (Status.RUNNING, read.round):
            return False
        if tables:
            _store_round(tournament, tables)
        if tables or so_far.not_over:
            matches.begin(progress.read(tournament), held)
        else:
            ranks.finish(tournament)
    return True


def _tables(so_far: Progress) -> dict[int, list[int]]:
    tournament, lots = so_far.tournament, secrets.SystemRandom()
    still_in = [entrant.pk for entrant in so_far.still_in]
    if tournament.is_knockout:
        return knockout.draw(still_in, tournament.seats, so_far.results, lots)
    around = [each.pk for each in so_far.still_in if not _has_gone(each, so_far.draws[each.pk])]
    playing = around if len(around) >= FEWEST_ENTRANTS else still_in
    points = {each.entrant: each.points for each in so_far.standings if each.entrant in playing}
    if tournament.seats == 2:
        assert tournament.rounds
        return dict(enumerate(pairs.draw(points, so_far.results, tournament.rounds - tournament.round, lots)))
    return dict(enumerate(matching.draw(points, tournament.seats, so_far.results, lots)))


def _has_gone(entrant: Entrant, draws: list[MatchPlayer]) -> bool:
    """Whether they did not come to their last game, and have not been heard from since it ended.

    It is not said of someone who had a seat: a bot does not ask while it plays, and the draw follows at once.
    """
    if not draws or (ended_at := draws[-1].match.ended_at) is None:
        return False
    return draws[-1].seat is None and draws[-1].place is None and entrant.present_until < ended_at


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
    if not any(map(so_far.is_being_graded, standings.tied(so_far.standings))):
        return False
    last_ended = max(match.ended_at for match in so_far.matches if match.ended_at)
    return timezone.now() < last_ended + LONGEST_GRADING
