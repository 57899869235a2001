"""A tournament with its entrants and matches, read in three queries."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache

from games.computers import review
from tournaments.formats import standings
from tournaments.formats.results import MatchResult
from tournaments.formats.standings import Standing
from tournaments.models import Entrant, Match, MatchPlayer, Out, Status, Tournament


@dataclass(frozen=True)
class Progress:
    tournament: Tournament
    # By id, in the order in which they joined.
    entrants: dict[int, Entrant]
    # By round and number.
    matches: list[Match]
    # By the id of their match.
    players: dict[int, list[MatchPlayer]]

    @property
    def still_in(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants.values() if not entrant.out]

    @cached_property
    def results(self) -> list[MatchResult]:
        """One for each of `matches`."""
        return [
            MatchResult(
                match.round,
                match.number,
                self._places(self.players[match.pk]),
                match.going_on,
                is_over=match.ended_at is not None,
            )
            for match in self.matches
        ]

    @cached_property
    def standings(self) -> list[Standing]:
        if self.tournament.is_knockout:
            unranked = standings.of_knockout(self.entrants, self.results, {each.pk for each in self.still_in})
        else:
            unranked = standings.of_rounds(self.entrants, self.results)
        removed = {entrant.pk for entrant in self.entrants.values() if entrant.out == Out.REMOVED}
        return standings.ranked(standings.put_last(unranked, removed), self._accuracy())

    def _places(self, players: list[MatchPlayer]) -> dict[int, int | None]:
        if len(players) == 1 and players[0].entrant_id in self._without_byes:
            return {players[0].entrant_id: None}
        return {player.entrant_id: player.place for player in players}

    @cached_property
    def _without_byes(self) -> set[int]:
        """Those who have played no game, and have missed one or left. A bye is given without asking who is
        there, and would rank them above people who came and lost."""
        drawn = [(match, player) for match in self.matches for player in self.players[match.pk]]
        missed = {player.entrant_id for match, player in drawn if match.ended_at and player.place is None}
        left = {entrant.pk for entrant in self.entrants.values() if entrant.out}
        return (missed | left) - {player.entrant_id for _match, player in drawn if player.seat is not None}

    def _accuracy(self) -> dict[int, float]:
        """Over all of an entrant's real choices in the tournament."""
        choices, loss = Counter[int](), defaultdict[int, float](float)
        for players in self.players.values():
            for player in players:
                choices[player.entrant_id] += player.choices
                loss[player.entrant_id] += player.loss
        return {
            entrant: review.accuracy(loss[entrant] / count) for entrant, count in choices.items() if count
        }


def read(tournament: Tournament) -> Progress:
    # In this order, and no later than `tournament`, so that a draw made meanwhile is not half read.
    matches = list(tournament.matches.filter(round__lte=tournament.round).order_by("round", "number"))
    players: dict[int, list[MatchPlayer]] = {match.pk: [] for match in matches}
    drawn = MatchPlayer.objects.filter(match__tournament=tournament, round__lte=tournament.round)
    for player in drawn.order_by("id"):
        players[player.match_id].append(player)
    return Progress(tournament, _entrants(tournament), matches, players)


def read_to_show(tournament: Tournament) -> tuple[Progress, dict[int, Entrant]]:
    """Every open page asks for the same version, so they share it. Names can change within a version, so
    the entrants come apart from it, as they are now."""
    if tournament.status == Status.OPEN:
        so_far = read(tournament)
        return so_far, so_far.entrants
    return _shared(tournament, tournament.version), _entrants(tournament)


@lru_cache(maxsize=16)
def _shared(tournament: Tournament, version: int) -> Progress:
    return read(tournament)


def _entrants(tournament: Tournament) -> dict[int, Entrant]:
    return {entrant.pk: entrant for entrant in tournament.entrants.select_related("user").order_by("id")}
