"""Short ways to start stored games."""

from dataclasses import replace

from daily.origins import DAILY
from games.models import TakeBack
from games.services import setups, starting
from games.services.starting import new_dice
from lobby.services import pairing

__all__ = ["against_computers", "local", "new_dice", "start"]


def start(mode, players, **changes):
    """A player of None is a computer. `changes` are fields of the Setup."""
    if mode == "duel" and players[1]:
        setup = pairing.duel(*players)
    elif mode == "daily":
        setup = setups.against_computers(players[0], "one-opponent")
        setup = replace(setup, origin=DAILY, take_back=TakeBack.UNTIL_NEXT_ROLL)
    else:
        setup = setups.against_computers(players[0], mode)
    return starting.start(replace(setup, **changes))


def against_computers(*args, **kwargs):
    return starting.start(setups.against_computers(*args, **kwargs))


def local(*args, **kwargs):
    return starting.start(setups.local(*args, **kwargs))
