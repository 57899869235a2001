"""A player's options with a roll: the engine lists them, and the search rates where they lead."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from games.computers.master.positions import Floats, Positions
from games.computers.master.search import Moves, deepen, rate_positions
from games.computers.master.versions import Master
from games.engine.outcome import Outcome
from games.engine.plans import Plan, end_of, every_order, plans
from games.engine.state import State
from games.engine.turns import Move, moves, play


@dataclass(frozen=True, slots=True)
class Options:
    """The positions that a roll of `seat` can end in. End `ends[key]` leaves the seats `chances[end]`.

    The states and steps that it is asked about may be from any point of that roll.
    """

    seat: int
    ends: dict[Hashable, int]
    chances: Floats

    def end(self, plan: Plan) -> int:
        return self.ends[end_of(plan)]

    def own(self, plan: Plan) -> float:
        return float(self.chances[self.end(plan), self.seat])

    def best_plan(self, state: State) -> Plan:
        """Of equal ones, the first."""
        return max(every_order(state), key=self.own)

    def best_plan_with(self, step: Outcome) -> Plan:
        return (step,) if step.ends_roll else (step, *self.best_plan(step.after))

    def by_move(self, state: State) -> dict[Move, float]:
        """The seat's chance after each legal move, if it plays the rest of the roll as well as it can."""
        return {move: self.own(self.best_plan_with(play(state, *move))) for move in moves(state)}


def rate_options(master: Master, states: Sequence[State], depth: int | None = None) -> list[Options]:
    """Each state holds a roll. With a `depth`, every end is searched just that far."""
    each_roll = [list(plans(state)) for state in states]
    roll = np.arange(len(states)).repeat([len(each) for each in each_roll])
    after = Positions.of([plan[-1].after for each in each_roll for plan in each])
    chances = rate_positions(master.network, after, master.search.depth if depth is None else depth)
    rated = Moves(roll, np.array([state.turn for state in states])[roll], after, chances)
    if depth is None:
        rated = deepen(master.network, rated, master.search)
    return [
        Options(state.turn, {end_of(plan): end for end, plan in enumerate(each)}, its_chances)
        for state, each, its_chances in zip(
            states, each_roll, np.split(rated.chances, rated.first[1:]), strict=True
        )
    ]
