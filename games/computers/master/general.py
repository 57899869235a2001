"""One network for every game, with the options as its inputs.

Each input has its own share of every weight. A game's `Network` is the sum of the shares of the inputs that
hold for it, so the options are added in once, and cost nothing during a search.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields

import numpy as np

from games.computers.master.heads import SeatHead
from games.computers.master.network import Network
from games.computers.master.pair_keys import pair_keys
from games.computers.master.positions import Floats, Ints
from games.engine.house import to_options
from games.engine.rules import Rules

# An input holds if all its facts do. The weights are in this order, and version 2's end with `teams`.
# `head_start` is not here, since the position shows it.
INPUTS: tuple[Mapping[str, object], ...] = (
    {},
    *({"seats": seats} for seats in (2, 3, 4)),
    *({"goal": goal, "tokens": tokens} for tokens in (2, 3, 4) for goal in range(1, tokens + 1)),
    {"spare_tokens": True},
    {"entry": "one-or-six"},
    {"entry": "any"},
    {"capture_bonus": True},
    {"home_bonus": True},
    {"third_six": "takes-back"},
    {"third_six": "plays"},
    {"safe": "starts"},
    {"safe": "none"},
    {"stacks": "safe"},
    {"stacks": "blockade"},
    {"capture_first": True},
    {"overshoot": "bounce"},
    {"places": True},
    {"teams": True},
    {"seats": 5},
    {"arms": 6},
    {"dice": 2},
    {"tries": 3},
    {"must_capture": True},
    {"captor": "goes-home"},
    # Options that change what each other do.
    {"dice": 2, "entry": "any"},
    {"dice": 2, "captor": "goes-home"},
    {"dice": 2, "capture_first": True},
    {"captor": "goes-home", "goal": 1},
    {"captor": "goes-home", "capture_first": True},
    {"safe": "none", "entry": "any"},
)
LAYERS = ("seat_bias", *(field.name for field in fields(SeatHead)))


def inputs(rules: Rules, seats: int, tokens: int) -> Ints:
    """The numbers of the INPUTS that hold."""
    facts = to_options(rules, tokens)
    facts |= {
        "seats": seats,
        "tokens": tokens,
        "arms": rules.board.arms,
        "spare_tokens": facts["goal"] < tokens,
        "places": rules.plays_for_places(seats),
    }
    return np.flatnonzero([each.items() <= facts.items() for each in INPUTS])


@dataclass(frozen=True, slots=True)
class General:
    """`rows` and `groups[input]` have a vector for each of the sorted `row_keys` and `group_keys`.

    `layers[name][input]` is a share of that field of a `Network` or its head, for its most seats.
    """

    row_keys: Ints
    group_keys: Ints
    rows: Floats
    groups: Floats
    layers: dict[str, Floats]

    def network(self, rules: Rules, seats: int, tokens: int) -> Network:
        holding = inputs(rules, seats, tokens)
        holding = holding[holding < len(self.groups)]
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
