"""Matches: waiting for their players, starting their games, and taking their results.

All that are due change in one transaction, so that the tournament's pages are drawn again only once.
"""

import secrets
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from games.models import Ending, Seat
from games.services import in_play, results, uptime
from games.services.loading import load_many
from games.services.setups import Setup
from lobby.services import pairing
from rooms.services import people
from tournaments.models import Entrant, Match, MatchPlayer, Out, Status, Tournament
from tournaments.origins import PUBLIC_TOURNAMENT, TOURNAMENT
from tournaments.services import grading
from tournaments.services.changes import change_entries, changing
from tournaments.services.progress import Progress, with_players

# From the start of a round, how long a table waits for someone who has not come.
WAIT = timedelta(seconds=60)
# A game is deleted with the last of its players.
GAME_IS_OVER = Q(has_begun=True) & (Q(game=None) | Q(game__finished_at__isnull=False))


def wait_ends(begins_at: datetime) -> datetime:
    """Nobody could come while the site was down, so that time does not count."""
    return begins_at + WAIT + uptime.time_lost(begins_at, WAIT)


def ready(so_far: Progress) -> dict[Match, list[MatchPlayer]]:
    """The matches that need wait no longer, each with those who came."""
    tournament, entrants, now = so_far.tournament, so_far.entrants, timezone.now()
    waiting = [match for match in so_far.not_over if not match.has_begun]
    if not waiting or (begins_at := tournament.begins_at) is None:
        return {}
    free = _free([entrants[player.entrant_id] for match in waiting for player in match.drawn])
    has_waited = now >= begins_at + WAIT and now >= wait_ends(begins_at)
    # Someone who came, and whose phone went to sleep while they waited for the others, has their seat.
    here = {each.pk for each in free if each.present_until > (begins_at if has_waited else now)}
    is_final, found = tournament.is_knockout and tournament.is_in_last_round, {}
    for match in waiting:
        expected = [player for player in match.drawn if not entrants[player.entrant_id].out]
        came = [player for player in expected if player.entrant_id in here]
        # Someone whose rival has withdrawn goes on at once, but a finalist still has to come.
        if not _needs_a_game(match, expected) and not (is_final and expected):
            found[match] = expected
        elif has_waited or (now >= begins_at and came == expected):
            found[match] = came
    return found


def begin(so_far: Progress, held: Collection[int | None]) -> None:
    """Start the game of each match that is ready, or settle it without one. Call it within `changing`."""
    tournament, begun = so_far.tournament, []
    for match, came in ready(so_far).items():
        secrets.SystemRandom().shuffle(came)
        entrants = [so_far.entrants[player.entrant_id] for player in came]
        # Someone may have just signed in to an account, which is not held. The next step holds it.
        if any(entrant.user_id not in held for entrant in entrants):
            continue
        if _needs_a_game(match, came):
            rules, seats = tournament.rules_for(len(came)), list(map(people.in_a_game, entrants))
            origin = PUBLIC_TOURNAMENT if tournament.public else TOURNAMENT
            setup = Setup(
                origin, rules, seats, tournament.tokens, tournament.turn_seconds, counts_at_once=True
            )
            match.game, match.has_begun = pairing.start(setup), True
            for seat, player in enumerate(came):
                player.seat = seat
        else:
            match.ended_at = timezone.now()
            for player in came:
                player.place = 1
        begun.append(match)
    _store(tournament, begun)


def take_results(code: str) -> None:
    """End each match whose game is over."""
    due = Match.objects.filter(
        GAME_IS_OVER, tournament=code, tournament__status=Status.RUNNING, ended_at=None
    )
    if not due.exists():
        return
    with changing(code) as tournament:
        ended = with_players(due)
        games = {
            each.game.id: each for each in load_many([match.game_id for match in ended if match.game_id])
        }
        for match in ended:
            match.ended_at = timezone.now()
            loaded = games.get(match.game_id or "")
            if loaded:
                grading.queue(match)
            if loaded and loaded.game.ending != Ending.VOID:
                ranks, gave_up = results.ranks(loaded), loaded.game.ending != Ending.HOME
                for player in match.drawn:
                    rank = None if player.seat is None else ranks[player.seat]
                    player.place = None if gave_up and rank != 1 else rank
        _store(tournament, ended)


def _free(entrants: list[Entrant]) -> list[Entrant]:
    """Those who are under no other game's clock. Few are in any such game, so only those are asked about."""
    clocked = Seat.objects.filter(game__ending="", game__turn_seconds__isnull=False)
    seated = set(clocked.filter(user__in=[each.user_id for each in entrants]).values_list("user", flat=True))
    return [
        each
        for each in entrants
        if each.user and not (each.user.pk in seated and in_play.timed_game(each.user))
    ]


def _needs_a_game(match: Match, players: list[MatchPlayer]) -> bool:
    return len(players) > max(match.going_on, 1)


def _store(tournament: Tournament, matches: list[Match]) -> None:
    players = [player for match in matches for player in match.drawn]
    Match.objects.bulk_update(matches, ["game", "has_begun", "ended_at", "grade_due"])
    MatchPlayer.objects.bulk_update(players, ["seat", "place"])
    if tournament.is_knockout:
        losers = [player.entrant_id for player in players if _has_lost(player)]
        change_entries(Entrant.objects.filter(pk__in=losers, out=""), out=Out.LOST)


def _has_lost(player: MatchPlayer) -> bool:
    if not player.match.ended_at:
        return player.seat is None
    return player.place is None or player.place > player.match.going_on
