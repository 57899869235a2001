"""The weights on disk: `weights/VERSION/` has general networks, or a specialist for each game, or both."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from games.computers.master.general import LAYERS, General
from games.computers.master.heads import DenseHead, SeatHead
from games.computers.master.network import Network
from games.computers.master.positions import Floats, Ints
from games.engine.rules import Rules

WEIGHTS = Path(__file__).parent / "weights"

# Large arrays are stored as whole multiples of these, which compress well.
_PAIR_STEP = 1 / 256
_LAYER_STEP = 1 / 2048


# A network takes 1 to 11 MB, or up to 33 on six arms, and there is one for each set of options.
@lru_cache(maxsize=12)
def network_in(path: Path, rules: Rules, seats: int, tokens: int) -> Network:
    return load_general(path).network(rules, seats, tokens) if path.name.startswith("general") else load(path)


def load(path: Path) -> Network:
    with np.load(path, allow_pickle=False) as file:
        arrays = {name: file[name].astype(np.float32) for name in file.files}
    pairs = np.ascontiguousarray(arrays.pop("pairs").T) * np.float32(_PAIR_STEP)
    seat_bias = arrays.pop("seat_bias")
    return Network(pairs, seat_bias, DenseHead(**arrays) if "first" in arrays else SeatHead(**arrays))


@cache
def load_general(path: Path) -> General:
    with np.load(path, allow_pickle=False) as file:
        return General(
            file["row_keys"],
            file["group_keys"],
            _from_steps(file["rows"], _PAIR_STEP),
            _from_steps(file["groups"], _PAIR_STEP),
            {name: _from_steps(file[name], _LAYER_STEP) for name in LAYERS},
        )


def save_general(general: General, path: Path) -> None:
    np.savez_compressed(
        path,
        allow_pickle=False,
        row_keys=general.row_keys,
        group_keys=general.group_keys,
        rows=_in_steps(general.rows, _PAIR_STEP),
        groups=_in_steps(general.groups, _PAIR_STEP),
        **{name: _in_steps(shares, _LAYER_STEP) for name, shares in general.layers.items()},
    )


def _in_steps(values: Floats, step: float) -> Ints:
    return np.round(values / step).astype(np.int16, order="C")


def _from_steps(steps: Ints, step: float) -> Floats:
    return steps * np.float32(step)
