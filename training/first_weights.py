"""Where training starts: an earlier general network, with room for the inputs and games that it lacks."""

from dataclasses import replace

import numpy as np

from games.computers.master.general import INPUTS, General
from games.computers.master.heads import CONTEXTS
from games.computers.master.pair_keys import pair_keys
from games.computers.master.positions import Floats, Ints
from games.engine.house import OPTIONS, house_rules
from training.run import Plan
from training.vectors import WIDTH


def first_weights(earlier: General, plan: Plan, rng: np.random.Generator) -> General:
    """What is new starts at zero, except that six arms start as four seats, and further seats as the last."""
    keys = [
        pair_keys(replace(house_rules(seats=seats), safe=safe, teams=teams, capture_first=True), seats)
        for seats in set(plan.seats)
        for safe in OPTIONS["safe"]
        for teams in {False, seats == 4}
    ]
    row_keys, group_keys = (np.unique(np.concatenate(each)) for each in zip(*keys, strict=True))
    layers = dict(earlier.layers)
    for name in "seat_bias", "contexts":
        layers[name] = layers[name].take(range(max(plan.seats)), 1, mode="clip")
    layers["contexts"] = _padded(layers["contexts"], 2, CONTEXTS)
    for name in "own", "shared", "bias":
        had = layers[name].shape[1]
        layers[name] = _padded(layers[name], 1, plan.layers)
        if name != "bias":
            layers[name][0, had:] = rng.normal(0, 0.1 / WIDTH**0.5, layers[name][0, had:].shape)
    return General(
        row_keys,
        group_keys,
        _for_keys(earlier.rows, earlier.row_keys, row_keys),
        _for_inputs(_for_keys(earlier.groups, earlier.group_keys, group_keys), plan),
        {name: _for_inputs(shares, plan) for name, shares in layers.items()},
    )


def _for_keys(vectors: Floats, known: Ints, wanted: Ints) -> Floats:
    found = vectors.take(np.searchsorted(known, wanted), -2, mode="clip")
    return found * np.isin(wanted, known)[:, None]


def _for_inputs(shares: Floats, plan: Plan) -> Floats:
    had, shares = len(shares), _padded(shares, 0, len(INPUTS))
    if (six_arms := INPUTS.index({"arms": 6})) >= had and max(plan.seats) > 4:
        shares[six_arms] = shares[INPUTS.index({"seats": 4})]
    # The shares of inputs that never hold would only take space.
    for number, facts in enumerate(INPUTS):
        needs_more_seats = max(plan.seats) == 2 and facts.keys() & {"places", "teams"}
        if needs_more_seats or facts.get("seats", plan.seats[0]) not in plan.seats:
            shares[number] = 0
    return shares


def _padded(array: Floats, axis: int, length: int) -> Floats:
    return np.pad(array, [(0, length - size if at == axis else 0) for at, size in enumerate(array.shape)])
