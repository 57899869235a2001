"""What is happening at this moment."""

import math
from dataclasses import dataclass, field
from datetime import datetime

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone
from django.utils.safestring import SafeString

from games.presentation.board import Board
from games.presentation.view import SeatView
from games.services.loading import load_many
from games.viewing import view_of as game_view
from tournaments.models import Match, Status
from tournaments.presentation.view import Snapshot, TournamentView

BOARDS_SHOWN = 4
NAMES_SHOWN = 12


@dataclass(frozen=True, slots=True)
class Now:
    # Before the start.
    entrants: int = 0
    present: int = 0
    # The round's matches that are not over.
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


def now_of(snapshot: Snapshot, view: TournamentView) -> Now:
    tournament, entrants = snapshot.tournament, snapshot.entrants
    if tournament.status == Status.OPEN:
        present = [each.present for each in entrants.values() if not each.out]
        return Now(entrants=len(present), present=sum(present))
    if tournament.status == Status.FINISHED or tournament.begins_at is None:
        return Now()
    so_far = snapshot.so_far
    left = [match for match in so_far.this_round if not match.ended_at]
    yours = so_far.match_of.get(view.you.id) if view.you else None
    # Someone who is out has nothing to count down to.
    is_out = view.you is not None and not view.is_in
    begins_in = 0 if is_out else _seconds_until(tournament.begins_at)
    tables = [] if is_out else [yours] if view.you else left
    awaited = [
        entrant
        for match in tables
        if match and not (match.has_begun or match.ended_at)
        for entrant in (entrants[player.entrant_id] for player in so_far.players[match.pk])
        if not (entrant.out or (view.you and entrant.id == view.you.id))
    ]
    away = [] if begins_in else [each.name for each in awaited if not each.present]
    return Now(
        matches_left=len(left),
        begins_in=begins_in,
        waits_for=_seconds_until(snapshot.wait_ends) if away else 0,
        yours=yours,
        has_bye=yours is not None and len(so_far.players[yours.pk]) == 1,
        has_next_round=tournament.round != tournament.rounds,
        rivals=[each.name for each in awaited] if view.you else [],
        away=away[:NAMES_SHOWN] + (["…"] if len(away) > NAMES_SHOWN else []),
    )


def boards_of(code: str) -> list[LiveBoard]:
    """The first few games that are being played. The rounds link to them all."""
    playing = Match.objects.filter(tournament=code, tournament__status=Status.RUNNING, ended_at=None).exclude(
        game=None
    )
    boards = []
    for loaded in load_many(list(playing.order_by("number").values_list("game", flat=True)[:BOARDS_SHOWN])):
        game, board = game_view(loaded, AnonymousUser()), Board.of(loaded.state)
        boards.append(LiveBoard(game.id, game.seats, game.turn, board.ground(), board.pieces(game.state)))
    return boards


def _seconds_until(moment: datetime) -> int:
    return max(0, math.ceil((moment - timezone.now()).total_seconds()))
