"""What is happening at this moment. Every open page asks for it often, so it reads little."""

import math
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.safestring import SafeString

from games.presentation.board import Board
from games.presentation.view import SeatView
from games.presentation.view import view_of as game_view
from games.services.loading import Viewer, load_many
from lobby.services.seating import PRESENCE
from tournaments.models import Match, MatchPlayer, Status, Tournament
from tournaments.presentation.view import TournamentView
from tournaments.services import matches, naming

BOARDS_SHOWN = 4
NAMES_SHOWN = 12


@dataclass(frozen=True, slots=True)
class Now:
    # Before the start.
    entrants: int = 0
    present: int = 0
    # The round's games that are being played, and its matches that are not over.
    games: list[str] = field(default_factory=list)
    matches_left: int = 0
    # In whole seconds, and 0 once it has passed: until the round begins, and until its tables stop waiting.
    begins_in: int = 0
    waits_for: int = 0
    # The viewer's match in this round, and while it waits, who else is at it.
    yours: Match | None = None
    rivals: list[str] = field(default_factory=list)
    # Who has not come: to the viewer's table, or for someone who only watches, to any.
    away: list[str] = field(default_factory=list)
    has_bye: bool = False
    has_next_round: bool = False
    # After the end, whether an accuracy is still to come.
    is_grading: bool = False

    @property
    def is_waiting(self) -> bool:
        return self.yours is not None and not (self.yours.has_begun or self.yours.ended_at)


@dataclass(frozen=True, slots=True)
class LiveBoard:
    game: str
    seats: tuple[SeatView, ...]
    turn: int | None
    ground: SafeString
    pieces: SafeString


def now_of(tournament: Tournament, view: TournamentView) -> Now:
    if tournament.status == Status.OPEN:
        here = Count("id", filter=Q(seen_at__gt=timezone.now() - PRESENCE))
        return Now(**tournament.entered.aggregate(entrants=Count("id"), present=here))
    if tournament.status == Status.FINISHED:
        return Now(is_grading=tournament.matches.filter(grade_due__isnull=False).exists())
    if tournament.begins_at is None:
        return Now()
    left = list(tournament.matches.filter(ended_at=None).order_by("number").values_list("game", flat=True))
    this_round = tournament.matches.filter(round=tournament.round)
    yours = this_round.filter(players__entrant=view.you.id).first() if view.you else None
    # Someone who is out has nothing to count down to.
    is_out = view.you is not None and not view.is_in
    begins_in = 0 if is_out else _seconds_until(tournament.begins_at)
    awaited = MatchPlayer.objects.filter(
        match__in=this_round.filter(has_begun=False, ended_at=None), entrant__out=""
    )
    if view.you:
        awaited = (
            awaited.filter(match=yours).exclude(entrant=view.you.id)
            if yours and view.is_in
            else awaited.none()
        )
    seen = dict(awaited.order_by("id").values_list("entrant", "entrant__seen_at")) if None in left else {}
    rivals = list(seen) if view.you else []
    away = [] if begins_in else [each for each, at in seen.items() if timezone.now() - at >= PRESENCE]
    names = naming.names_in(tournament) if rivals or away else {}
    return Now(
        games=[game for game in left if game],
        matches_left=len(left),
        begins_in=begins_in,
        waits_for=_seconds_until(tournament.begins_at + matches.WAIT),
        yours=yours,
        has_bye=yours is not None and yours.players.count() == 1,
        has_next_round=tournament.round != tournament.rounds,
        rivals=[names[each] for each in rivals],
        away=[names[each] for each in away[:NAMES_SHOWN]] + (["…"] if len(away) > NAMES_SHOWN else []),
    )


def boards_of(now: Now, viewer: Viewer) -> list[LiveBoard]:
    """The first few games. The rounds link to them all."""
    boards = []
    for loaded in load_many(now.games[:BOARDS_SHOWN]):
        game, board = game_view(loaded, viewer), Board.of(loaded.state)
        boards.append(LiveBoard(game.id, game.seats, game.turn, board.ground(), board.pieces(game.state)))
    return boards


def stamp_of(tournament: Tournament, now: Now) -> str:
    """It changes whenever the results would look different."""
    return f"{tournament.version}-{now.present}"


def _seconds_until(moment: datetime) -> int:
    return max(0, math.ceil((moment - timezone.now()).total_seconds()))
