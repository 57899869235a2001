"""A match: waiting for its players, starting its game, and taking its result."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts import presence
from accounts.models import User
from games.models import Ending
from games.services import in_play, results, uptime
from games.services.loading import load_many
from games.services.setups import Setup
from lobby.services import pairing
from tournaments.models import Entrant, Match, MatchPlayer, Out, Status, Tournament
from tournaments.origins import TOURNAMENT
from tournaments.services import grading, naming
from tournaments.services.changes import changing, place_of

# From the start of a round, how long a table waits for someone who has not come.
WAIT = timedelta(seconds=60)


def wait_ends(begins_at: datetime) -> datetime:
    """Nobody could come while the site was down, so that time does not count."""
    return begins_at + WAIT + uptime.time_lost(begins_at, WAIT)


def players_of(match: Match) -> list[MatchPlayer]:
    return list(match.players.select_related("entrant__user").order_by("id"))


def begin(tournament: Tournament, match: Match) -> None:
    """Start its game, or settle it without one, unless it is still waiting for someone."""
    drawn = players_of(match)
    if _who_came(tournament, match, drawn) is None:
        return
    with transaction.atomic():
        held = User.objects.lock(*(player.entrant.user_id for player in drawn))
        _begin(tournament.code, match, held)


def _begin(code: str, match: Match, held: list[User]) -> None:
    with changing(code) as tournament:
        match.refresh_from_db()
        if tournament.status != Status.RUNNING or match.has_begun or match.ended_at:
            return
        players = players_of(match)
        # Someone may have just signed in to an account, which is not held. The next try holds it.
        if any(player.entrant.user not in (None, *held) for player in players):
            return
        if (came := _who_came(tournament, match, players)) is None:
            return
        if _needs_a_game(match, came):
            _start_game(tournament, match, came)
            _knock_out(tournament, [player for player in players if player not in came])
        else:
            for player in came:
                player.place = 1
            _end(tournament, match, players)


def take_result(tournament: Tournament, match: Match) -> None:
    """For a match whose game is over, or has been deleted with all of its players."""
    with changing(tournament.code) as tournament:
        match.refresh_from_db()
        if tournament.status != Status.RUNNING or match.ended_at:
            return
        players = players_of(match)
        for loaded in load_many([match.game_id] if match.game_id else []):
            if loaded.game.ending != Ending.VOID:
                ranks, gave_up = results.ranks(loaded), loaded.game.ending != Ending.HOME
                for player in players:
                    rank = None if player.seat is None else ranks[player.seat]
                    player.place = None if gave_up and rank != 1 else rank
            grading.queue(match)
        _end(tournament, match, players)


def _who_came(
    tournament: Tournament, match: Match, players: Sequence[MatchPlayer]
) -> list[MatchPlayer] | None:
    """None while the match must wait."""
    expected = [player for player in players if not player.entrant.out]
    # Someone whose rival has withdrawn goes on at once, but a finalist still has to come.
    is_final = tournament.is_knockout and match.round == tournament.rounds
    if not _needs_a_game(match, expected) and not (is_final and expected):
        return expected
    now, begins_at = timezone.now(), tournament.begins_at
    assert begins_at
    if now < begins_at:
        return None
    until = presence.until(place_of(tournament.code), [each.entrant.user_id for each in expected])

    def is_ready(entrant: Entrant, since: datetime) -> bool:
        return bool(entrant.user and until[entrant.user.pk] > since and not in_play.timed_game(entrant.user))

    if all(is_ready(player.entrant, now) for player in expected):
        return expected
    if now < begins_at + WAIT or now < wait_ends(begins_at):
        return None
    # Someone who came, and whose phone went to sleep while they waited for the others, has their seat.
    return [player for player in expected if is_ready(player.entrant, begins_at)]


def _needs_a_game(match: Match, players: Sequence[MatchPlayer]) -> bool:
    return len(players) > max(match.going_on, 1)


def _start_game(tournament: Tournament, match: Match, players: list[MatchPlayer]) -> None:
    secrets.SystemRandom().shuffle(players)
    people, names = [], naming.names_in(tournament)
    for seat, player in enumerate(players):
        assert player.entrant.user
        player.seat = seat
        people.append(pairing.person(player.entrant.user, names[player.entrant_id]))
    rules = tournament.rules_for(len(players))
    match.game = pairing.start(
        Setup(TOURNAMENT, rules, people, tournament.tokens, tournament.turn_seconds, counts_at_once=True)
    )
    match.has_begun = True
    match.save()
    MatchPlayer.objects.bulk_update(players, ["seat"])


def _end(tournament: Tournament, match: Match, players: Sequence[MatchPlayer]) -> None:
    match.ended_at = timezone.now()
    match.save()
    MatchPlayer.objects.bulk_update(players, ["place"])
    _knock_out(tournament, [each for each in players if each.place is None or each.place > match.going_on])


def _knock_out(tournament: Tournament, losers: Sequence[MatchPlayer]) -> None:
    if tournament.is_knockout:
        Entrant.objects.filter(pk__in=[each.entrant_id for each in losers], out="").update(out=Out.LOST)
