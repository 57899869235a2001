from games.models.game import DiceSequence, Ending, Game, Mode, Mover, Result, Seat, Step, TakeBack
from games.models.review import Review
from games.models.uptime import Uptime

__all__ = [
    "DiceSequence",
    "Ending",
    "Game",
    "Mode",
    "Mover",
    "Result",
    "Review",
    "Seat",
    "Step",
    "TakeBack",
    "Uptime",
]
