"""Everyone's rank, from the matches so far."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from tournaments.formats.results import MatchResult


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: int
    # In a knockout, the rounds that the entrant has come through.
    points: int
    # What ranks it before accuracy does. The lowest comes first.
    order: tuple[float, ...]
    # The games that it lost by not coming, or by leaving.
    missed: int = 0
    # The mean of its rivals' points. None before its first game, and in a knockout.
    rivals: float | None = None
    accuracy: float | None = None
    rank: int = 0


def of_knockout(
    entrants: Collection[int], matches: Sequence[MatchResult], still_in: Collection[int]
) -> list[Standing]:
    by_entrant, standings = _by_entrant(matches), []
    for entrant in entrants:
        own = by_entrant[entrant]
        through = sum(match.goes_on(entrant) for match in own)
        last_place = next((match.places[entrant] for match in own if not match.goes_on(entrant)), None)
        order = (-through, entrant not in still_in, last_place or math.inf)
        standings.append(Standing(entrant, through, order, missed=_missed(entrant, own)))
    return standings


def of_rounds(entrants: Collection[int], matches: Sequence[MatchResult]) -> list[Standing]:
    by_entrant, standings = _by_entrant(matches), []
    rounds = max((match.round for match in matches), default=0)
    points = {entrant: sum(match.points(entrant) for match in by_entrant[entrant]) for entrant in entrants}
    for entrant in entrants:
        own = by_entrant[entrant]
        met = [points[rival] for match in own if match.is_over for rival in match.places if rival != entrant]
        missed, rivals = _missed(entrant, own) + rounds - len(own), round(fmean(met), 1) if met else None
        order = (-points[entrant], missed, -(rivals or 0))
        standings.append(Standing(entrant, points[entrant], order, missed, rivals))
    return standings


def put_last(standings: Sequence[Standing], entrants: Container[int]) -> list[Standing]:
    return [replace(each, order=(each.entrant in entrants, *each.order)) for each in standings]


def ranked(standings: Sequence[Standing], accuracy: Mapping[int, float]) -> list[Standing]:
    """The best first. Accuracy breaks the last tie, and those who are still level share a rank."""

    def key(standing: Standing) -> tuple[float, ...]:
        return *standing.order, -accuracy.get(standing.entrant, -1)

    ranks: dict[tuple[float, ...], int] = {}
    return [
        replace(each, rank=ranks.setdefault(key(each), row), accuracy=accuracy.get(each.entrant))
        for row, each in enumerate(sorted(standings, key=key), 1)
    ]


def with_nobody_first(standings: Sequence[Standing]) -> list[Standing]:
    """For a tournament with no champion: those who were level at the top share the second rank."""
    return [
        replace(each, rank=2) if each.rank == 1 or each.order == standings[0].order else each
        for each in standings
    ]


def tied(standings: Sequence[Standing]) -> set[int]:
    """The entrants whose ranks depend on accuracy."""
    level = Counter(standing.order for standing in standings)
    return {standing.entrant for standing in standings if level[standing.order] > 1}


def _by_entrant(matches: Sequence[MatchResult]) -> Mapping[int, list[MatchResult]]:
    found = defaultdict(list)
    for match in matches:
        for entrant in match.places:
            found[entrant].append(match)
    return found


def _missed(entrant: int, own: Sequence[MatchResult]) -> int:
    return sum(match.is_over and match.places[entrant] is None for match in own)
