"""The weights on disk: `weights/VERSION/` has a general network, or a specialist for each game, or both."""

from dataclasses import fields
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from games.computers.master import check_knows
from games.computers.master.general import LAYERS, General
from games.computers.master.heads import DenseHead, SeatHead
from games.computers.master.network import Network
from games.computers.master.positions import Floats, Ints
from games.engine.rules import Rules

WEIGHTS = Path(__file__).parent / "weights"
GENERAL = "general.npz"

# Large arrays are stored as whole multiples of these, which compress well.
_PAIR_STEP = 1 / 256
_LAYER_STEP = 1 / 2048


# A network takes 1 to 11 MB, and there is one for each set of options.
@lru_cache(maxsize=16)
def shipped(version: int, rules: Rules, seats: int, tokens: int) -> Network:
    """The specialist for this game, or else the general network. Raises ValueError if there is neither."""
    check_knows(rules)
    folder, name = WEIGHTS / str(version), f"{rules.kind}-{seats}x{tokens}.npz"
    if (folder / name).is_file():
        return load(folder / name)
    if (folder / GENERAL).is_file():
        return load_general(folder / GENERAL).network(rules, seats, tokens)
    raise ValueError(f"There are no weights of version {version} for {name.removesuffix('.npz')}.")


def load(path: Path) -> Network:
    with np.load(path, allow_pickle=False) as file:
        arrays = {name: file[name].astype(np.float32) for name in file.files}
    pairs = np.ascontiguousarray(arrays.pop("pairs").T) * np.float32(_PAIR_STEP)
    seat_bias = arrays.pop("seat_bias")
    return Network(pairs, seat_bias, DenseHead(**arrays) if "first" in arrays else SeatHead(**arrays))


def save(network: Network, path: Path) -> None:
    head = {field.name: getattr(network.head, field.name) for field in fields(network.head)}
    pairs = _in_steps(network.pairs.T, _PAIR_STEP)
    np.savez_compressed(path, allow_pickle=False, pairs=pairs, seat_bias=network.seat_bias, **head)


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
