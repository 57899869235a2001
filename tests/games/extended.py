"""Starting games under the extended rules in tests."""

from itertools import count

from games.engine import dice
from games.engine.house import house_rules
from games.engine.state import from_text
from games.models import TakeBack
from games.services import setups, starting
from lobby.origins import TABLE

# Both seats have two tokens out, far from each other's.
OPEN = "1,10,-1,-1/1,10,-1,-1 0 0"
ONE_OUT = "1,-1,-1,-1/1,-1,-1,-1 0 0"


def seed_giving(*faces):
    """A seed with which each seat's own dice begin with its list."""
    wanted = [(seat, number, die) for seat, own in enumerate(faces) for number, die in enumerate(own)]
    seeds = (attempt.to_bytes(32, "big") for attempt in count())
    return next(seed for seed in seeds if all(dice.seat_roll(seed, *at) == die for *at, die in wanted))


def begin(*players, faces=(), position=None, house=None, **fields):
    """With two dice, unless `house` is given. A player of None is a computer. `fields` are the Setup's."""
    rules = house_rules(house={"dice": 2} if house is None else house, seats=len(players))
    seats = [setups.Person(each) if each else setups.Computer() for each in players]
    fields.setdefault("take_back", TakeBack.NEVER if all(players) else TakeBack.UNDO)
    start, shared = position and from_text(rules, position), starting.new_dice(seed_giving(*faces))
    return starting.start(setups.Setup(TABLE, rules, seats, start=start, shared_dice=shared, **fields))


def log(table):
    return list(table.steps().values_list("seat", "die", "token", "mover"))
