"""The draw of a round at tables of two, which leaves new rivals for the rounds to come."""

import heapq
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, count

import rustworkx

from tournaments.formats.results import MatchResult

# Players are numbered by lot, and a pair has the lower number first. In an odd field one more number
# stands for nobody, and whoever is paired with it has the bye.
Pair = tuple[int, int]
Pairs = frozenset[Pair]

# What a draw costs. Each of these outweighs all of the next, and the last outweighs gaps in points.
SECOND_BYE = 10**16
MEETING_AGAIN = 10**12
POINT_OF_A_BYE = 10**8
# The search for a schedule gives up after this many matchings, and then looks one round less far ahead.
MOST_MATCHINGS = 5000


def draw(
    points: Mapping[int, int], earlier: Sequence[MatchResult], rounds_left: int, lots: random.Random
) -> list[list[int]]:
    """Tables for the entrants in `points`, the leaders' first, and a bye last.

    `rounds_left` counts this round. Of the draws that leave most rounds with no repeat, it is the cheapest.
    """
    players = lots.sample(sorted(points), len(points))
    nobody, times = len(players), Counter(frozenset(match.places) for match in earlier)
    met = {pair: times[frozenset(players[each] for each in pair)] for pair in combinations(range(nobody), 2)}
    byes = {(one, nobody): times[frozenset([players[one]])] for one in range(nobody) if nobody % 2}
    costs = {
        (one, other): MEETING_AGAIN * before**2 + (points[players[one]] - points[players[other]]) ** 2
        for (one, other), before in met.items()
    } | {pair: SECOND_BYE * had + POINT_OF_A_BYE * points[players[pair[0]]] for pair, had in byes.items()}
    size = nobody + nobody % 2

    # Once everyone has met, the second meetings are shared out as the first were.
    fewest = min(met.values())
    new = frozenset(pair for pair, before in met.items() if before == fewest)
    for rounds in range(min(rounds_left, size - 1), 0, -1):
        # The byes of these rounds go to those who have had fewest.
        most_byes = max(sorted(byes.values())[:rounds], default=0)
        allowed = new | {pair for pair, had in byes.items() if had <= most_byes}
        if chosen := _Search(size, costs).first_of(rounds, allowed):
            break
    else:
        chosen = next(_Search(size, costs).cheapest_first(frozenset(costs)))
    tables = [[players[each] for each in pair if each != nobody] for pair in sorted(chosen)]
    return sorted(tables, key=lambda table: (len(table) == 1, -max(points[entrant] for entrant in table)))


class _Search:
    def __init__(self, size: int, costs: Mapping[Pair, int]) -> None:
        self.size, self.costs = size, costs
        self.matchings = 0

    def first_of(self, rounds: int, allowed: Pairs) -> Pairs | None:
        """The cheapest draw that can begin this many rounds, each of allowed pairs that no other uses."""
        allowed = _usable(rounds, allowed)
        draws = self.cheapest_first(allowed)
        return next((first for first in draws if self._can_fill(rounds - 1, allowed - first)), None)

    def _can_fill(self, rounds: int, allowed: Pairs) -> bool:
        if not rounds:
            return True
        while allowed := _usable(rounds, allowed):
            rivals = _rivals(allowed)
            player = min(range(self.size), key=rivals.__getitem__)
            if rivals[player] < rounds:
                break
            # Whoever can meet half of the field can always be paired, by Dirac's theorem.
            if rivals[player] - (rounds - 1) >= self.size // 2:
                return True
            # The order of the rounds does not matter, so a pair meets either in the next or in none.
            pair = min(each for each in allowed if player in each)
            draws = self.cheapest_first(_with(pair, allowed))
            if any(self._can_fill(rounds - 1, allowed - each) for each in draws):
                return True
            allowed -= {pair}
        return False

    def cheapest_first(self, allowed: Pairs) -> Iterator[Pairs]:
        """Every draw of allowed pairs, by Murty's method: the draws that are left after the cheapest are
        split by the first of its pairs that they lack."""
        waiting: list[tuple[int, int, Pairs, Pairs]] = []
        order = count()

        def add(part: Pairs) -> None:
            if best := self._cheapest(part):
                heapq.heappush(waiting, (sum(self.costs[pair] for pair in best), next(order), best, part))

        add(allowed)
        while waiting and self.matchings < MOST_MATCHINGS:
            _cost, _order, best, part = heapq.heappop(waiting)
            yield best
            for pair in sorted(best):
                add(part - {pair})
                part = _with(pair, part)

    def _cheapest(self, allowed: Pairs) -> Pairs | None:
        self.matchings += 1
        graph = rustworkx.PyGraph[int, int]()
        graph.add_nodes_from(range(self.size))
        graph.add_edges_from([(*pair, -self.costs[pair]) for pair in sorted(allowed)])
        found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        return frozenset((min(pair), max(pair)) for pair in found) if 2 * len(found) == self.size else None


def _usable(rounds: int, allowed: Pairs) -> Pairs:
    """Someone with no rival to spare must meet them all, which may leave those no round for anyone else."""
    rivals = _rivals(allowed)
    needed = frozenset(pair for pair in allowed if min(rivals[each] for each in pair) <= rounds)
    taken = _rivals(needed)
    if any(rivals[player] < rounds or taken[player] > rounds for player in rivals):
        return frozenset()
    spare = {pair for pair in allowed - needed if rounds in (taken[each] for each in pair)}
    return _usable(rounds, allowed - spare) if spare else allowed


def _with(pair: Pair, allowed: Pairs) -> Pairs:
    return frozenset(each for each in allowed if each == pair or {*each}.isdisjoint(pair))


def _rivals(pairs: Pairs) -> Counter[int]:
    return Counter(chain.from_iterable(pairs))
