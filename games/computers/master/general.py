"""One network for every game, with the options as its inputs.

Each input has its own share of every weight. A game's `Network` is the sum of the shares of the inputs that
hold for it, so the options are added in once, and cost nothing during a search.
"""

from dataclasses import dataclass, fields

import numpy as np

from games.computers.master.heads import SeatHead
from games.computers.master.network import Network
from games.computers.master.pair_keys import pair_keys
from games.computers.master.positions import Floats, Ints
from games.engine.rules import Rules

# Version 2's weights are in this order. `head_start` is not here, since the position shows it.
INPUTS: tuple[tuple[str, object], ...] = (
    ("always", True),
    *(("seats", seats) for seats in (2, 3, 4)),
    *(("goal_and_tokens", (goal, tokens)) for tokens in (2, 3, 4) for goal in range(1, tokens + 1)),
    ("spare_tokens", True),
    ("entry", "one-or-six"),
    ("entry", "any"),
    ("capture_bonus", True),
    ("home_bonus", True),
    ("third_six", "takes-back"),
    ("third_six", "plays"),
    ("safe", "starts"),
    ("safe", "none"),
    ("stacks", "safe"),
    ("stacks", "blockade"),
    ("capture_first", True),
    ("overshoot", "bounce"),
    ("places", True),
    ("teams", True),
)
LAYERS = ("seat_bias", *(field.name for field in fields(SeatHead)))


def inputs(rules: Rules, seats: int, tokens: int) -> Ints:
    """The numbers of the INPUTS that hold."""
    goal = rules.goal or tokens
    facts = {
        "always": True,
        "seats": seats,
        "goal_and_tokens": (goal, tokens),
        "spare_tokens": goal < tokens,
        "places": rules.plays_for_places(seats),
    }
    return np.flatnonzero(
        [(facts[name] if name in facts else getattr(rules, name)) == value for name, value in INPUTS]
    )


@dataclass(frozen=True, slots=True)
class General:
    """`rows` and `groups[input]` have a vector for each of the sorted `row_keys` and `group_keys`.

    `layers[name][input]` is a share of that field of a `Network` or its head, for four seats.
    """

    row_keys: Ints
    group_keys: Ints
    rows: Floats
    groups: Floats
    layers: dict[str, Floats]

    def network(self, rules: Rules, seats: int, tokens: int) -> Network:
        holding = inputs(rules, seats, tokens)
        rows, groups = self.numbers(rules, seats)
        pairs, vectors = self.rows[rows].astype(np.float32), self.groups[holding].sum(0, np.float32)
        for column in groups.T:
            pairs += vectors.take(column, 0)
        return self.with_pairs(pairs, holding, seats)

    def numbers(self, rules: Rules, seats: int) -> tuple[Ints, Ints]:
        """`pair_keys`, as indexes into `rows` and `groups[input]`."""
        rows, groups = pair_keys(rules, seats)
        return np.searchsorted(self.row_keys, rows), np.searchsorted(self.group_keys, groups)

    def with_pairs(self, pairs: Floats, holding: Ints, seats: int) -> Network:
        """The network with this pair table, and the other layers of these inputs."""
        layers = {name: shares[holding].sum(0, np.float32) for name, shares in self.layers.items()}
        seat_bias, contexts = layers.pop("seat_bias"), layers.pop("contexts")
        return Network(pairs, seat_bias[:seats], SeatHead(contexts[:seats], **layers))
