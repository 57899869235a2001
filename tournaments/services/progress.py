"""A tournament with its entrants and matches, read in three queries."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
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

    @property
    def removed(self) -> set[int]:
        return {entrant.pk for entrant in self.entrants.values() if entrant.out == Out.REMOVED}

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
        """With the ranks that were stored, once there are any."""
        settled = {pk: entrant.rank for pk, entrant in self.entrants.items() if entrant.rank}
        if not settled:
            return self.worked_out
        rows = [replace(each, rank=settled[each.entrant]) for each in self.worked_out]
        return sorted(rows, key=lambda each: (each.rank, each.entrant))

    @cached_property
    def have_played(self) -> set[int]:
        seated = (player for players in self.players.values() for player in players)
        return {player.entrant_id for player in seated if player.seat is not None}

    @cached_property
    def being_graded(self) -> set[int]:
        """Those whose accuracy still lacks a game that is over."""
        waiting = (player for match in self.matches if match.grade_due for player in self.players[match.pk])
        return {player.entrant_id for player in waiting if player.seat is not None}

    @cached_property
    def this_round(self) -> list[Match]:
        return [match for match in self.matches if match.round == self.tournament.round]

    @cached_property
    def match_of(self) -> dict[int, Match]:
        """By entrant, in this round."""
        return {player.entrant_id: match for match in self.this_round for player in self.players[match.pk]}

    @property
    def final(self) -> Match | None:
        is_drawn = self.tournament.is_knockout and self.tournament.round == self.tournament.rounds
        return self.matches[-1] if is_drawn else None

    @cached_property
    def worked_out(self) -> list[Standing]:
        """The standings by all that is known now."""
        if self.tournament.is_knockout:
            unranked = standings.of_knockout(self.entrants, self.results, {each.pk for each in self.still_in})
        else:
            unranked = standings.of_rounds(self.entrants, self.results)
        return standings.ranked(standings.put_last(unranked, self.removed), self._accuracy())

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
        return (missed | left) - self.have_played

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
    entrants = {entrant.pk: entrant for entrant in tournament.entered.order_by("id")}
    return Progress(tournament, entrants, matches, players)


def read_to_show(tournament: Tournament) -> Progress:
    """Every open page asks for the same version, so they share it. Names can change within a version."""
    return read(tournament) if tournament.status == Status.OPEN else _shared(tournament, tournament.version)


@lru_cache(maxsize=16)
def _shared(tournament: Tournament, version: int) -> Progress:
    return read(tournament)
