from games.models.game import DiceSequence, Ending, Game, Mode, Mover, Result, Seat, Step, TakeBack, new_id
from games.models.uptime import Uptime

__all__ = [
    "DiceSequence",
    "Ending",
    "Game",
    "Mode",
    "Mover",
    "Result",
    "Seat",
    "Step",
    "TakeBack",
    "Uptime",
    "new_id",
]
