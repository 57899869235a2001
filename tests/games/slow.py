"""Starting slow games in tests."""

from games.engine.rules import CLASSIC
from games.engine.state import from_text
from games.services import setups, starting
from lobby.origins import TABLE
from tests.games.playing import seed_for

# Every seat has two tokens out, so every roll is a real choice.
OPEN = "4,10,-1,-1/4,10,-1,-1 0 0"
OPEN_FOR_THREE = "1,2,-1,-1/1,2,-1,-1/1,2,-1,-1 0 0"


def slow_game(*players, rolls=(), position=None, hours=24, rules=CLASSIC, tokens=4):
    """A player of None is a computer. Its dice are the same each time, and begin with `rolls`."""
    seats = [setups.Person(each) if each else setups.Computer() for each in players]
    start, dice = position and from_text(rules, position), starting.new_dice(seed_for(*rolls))
    return starting.start(
        setups.Setup(TABLE, rules, seats, tokens, turn_hours=hours, start=start, shared_dice=dice)
    )
