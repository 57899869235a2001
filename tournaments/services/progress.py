"""A tournament with its entrants and matches, as read from the database."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from django.db.models import Prefetch, QuerySet

from games.computers import review
from rooms.services import people
from tournaments.formats import standings
from tournaments.formats.results import MatchResult
from tournaments.formats.standings import Standing
from tournaments.models import Entrant, Match, MatchPlayer, Out, Status, Tournament
from tournaments.services.changes import find, place_of


@dataclass(frozen=True)
class Progress:
    tournament: Tournament
    # By round and number.
    matches: list[Match]
    # In the order in which they joined, and with those who are out before the start.
    everyone: list[Entrant]

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        """Those who have a standing, by id."""
        has_started = self.tournament.status != Status.OPEN
        return {each.pk: each for each in self.everyone if has_started or not each.out}

    @cached_property
    def still_in(self) -> list[Entrant]:
        return [entrant for entrant in self.everyone if not entrant.out]

    @cached_property
    def removed(self) -> dict[int, Entrant]:
        return {entrant.pk: entrant for entrant in self.everyone if entrant.out == Out.REMOVED}

    @cached_property
    def not_over(self) -> list[Match]:
        return [match for match in self.matches if not match.ended_at]

    @cached_property
    def draws(self) -> dict[int, list[MatchPlayer]]:
        """By entrant, their part in each match so far."""
        found: dict[int, list[MatchPlayer]] = {entrant: [] for entrant in self.entrants}
        for match in self.matches:
            for player in match.drawn:
                found[player.entrant_id].append(player)
        return found

    def has_played(self, entrant: int) -> bool:
        return any(player.seat is not None for player in self.draws[entrant])

    def is_being_graded(self, entrant: int) -> bool:
        """Whether their accuracy still lacks a game that is over."""
        return any(player.seat is not None and player.match.grade_due for player in self.draws[entrant])

    @cached_property
    def results(self) -> list[MatchResult]:
        """One for each of `matches`."""
        return [
            MatchResult(match.round, match.number, self._places(match), match.going_on, bool(match.ended_at))
            for match in self.matches
        ]

    @cached_property
    def standings(self) -> list[Standing]:
        """With the ranks that were stored, once there are any."""
        rows = [replace(row, rank=self.entrants[row.entrant].rank or row.rank) for row in self.worked_out]
        return sorted(rows, key=lambda row: (row.rank, row.entrant))

    @cached_property
    def worked_out(self) -> list[Standing]:
        """The standings by all that is known now. Accuracy is over all of an entrant's real choices."""
        if self.tournament.is_knockout:
            unranked = standings.of_knockout(self.entrants, self.results, {each.pk for each in self.still_in})
        else:
            unranked = standings.of_rounds(self.entrants, self.results)
        accuracy = {
            entrant: review.accuracy(sum(player.loss for player in own) / choices)
            for entrant, own in self.draws.items()
            if (choices := sum(player.choices for player in own))
        }
        return standings.ranked(standings.put_last(unranked, self.removed), accuracy)

    def _places(self, match: Match) -> dict[int, int | None]:
        if len(match.drawn) == 1 and self._loses_byes(entrant := match.drawn[0].entrant_id):
            return {entrant: None}
        return {player.entrant_id: player.place for player in match.drawn}

    def _loses_byes(self, entrant: int) -> bool:
        """Whether they have played no game, and have missed one or left.

        A bye is given without asking who is there, and would rank them above people who came and lost.
        """
        has_missed = any(player.match.ended_at and player.place is None for player in self.draws[entrant])
        return bool(has_missed or self.entrants[entrant].out) and not self.has_played(entrant)


def with_players(matches: QuerySet[Match]) -> list[Match]:
    drawn: Prefetch = Prefetch("players", MatchPlayer.objects.order_by("id"), to_attr="drawn")
    return list(matches.order_by("round", "number").prefetch_related(drawn))


def read(tournament: Tournament) -> Progress:
    # In this order, and no later than `tournament`, so that a draw made meanwhile is not half read.
    return Progress(tournament, _matches(tournament), _everyone(tournament))


def read_to_show(code: str) -> Progress:
    """All who ask about one version share its matches, so nothing may change them. Raises a Refusal."""
    tournament = find(code)
    return Progress(tournament, _shared_matches(tournament, tournament.version), _everyone(tournament))


@lru_cache(maxsize=16)
def _shared_matches(tournament: Tournament, version: int) -> list[Match]:
    return _matches(tournament)


def _matches(tournament: Tournament) -> list[Match]:
    return with_players(tournament.matches.filter(round__lte=tournament.round))


def _everyone(tournament: Tournament) -> list[Entrant]:
    return people.read(tournament.entrants.order_by("id"), place_of(tournament.code))
