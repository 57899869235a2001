from games.models.game import DiceSequence, Discarded, Game, Seat, Step, new_id
from games.models.uptime import Delay, Uptime
from games.terms import Ending, Mover, Result, TakeBack

__all__ = [
    "Delay",
    "DiceSequence",
    "Discarded",
    "Ending",
    "Game",
    "Mover",
    "Result",
    "Seat",
    "Step",
    "TakeBack",
    "Uptime",
    "new_id",
]
