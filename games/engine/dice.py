"""Server dice: every roll of a game follows from its seed, and the commitment pins the seed."""

import hashlib
import hmac

from games.engine.rules import Rules
from games.engine.state import Dice

SEED_BYTES = 32

# The largest multiple of 6 that fits in a byte. Bytes from here up would favour the low faces.
_FAIR_BELOW = 252


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def roll(seed: bytes, number: int) -> int:
    """Die `number` of a game, counted from 0 across all seats."""
    return face(hmac.digest(seed, str(number).encode("ascii"), "sha256"))


def seat_roll(seed: bytes, seat: int, number: int) -> int:
    """This seat's own die `number`, counted from 0."""
    return face(hmac.digest(seed, f"{seat}:{number}".encode("ascii"), "sha256"))


def next_die(rules: Rules, seed: bytes, seat: int, *, rolls: int, seat_rolls: int) -> int:
    """The seat's die in a game that has settled `rolls` dice, `seat_rolls` of them this seat's."""
    return seat_roll(seed, seat, seat_rolls) if rules.dice_per_seat else roll(seed, rolls)


def next_roll(rules: Rules, seed: bytes, seat: int, *, steps: int, seat_steps: int) -> Dice:
    """The seat's dice in a game that has had `steps` steps, `seat_steps` of them this seat's.

    A step settles one die, and a seat that loses a die never rolls again, so steps count the dice used.
    """
    return tuple(
        next_die(rules, seed, seat, rolls=steps + index, seat_rolls=seat_steps + index)
        for index in range(rules.dice)
    )


def face(digest: bytes) -> int:
    """The die that a digest stands for."""
    while True:
        for byte in digest:
            if byte < _FAIR_BELOW:
                return byte % 6 + 1
        digest = hashlib.sha256(digest).digest()
