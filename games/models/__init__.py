from games.models.game import (
    DiceSequence,
    Discarded,
    Ending,
    Game,
    Mover,
    Result,
    Seat,
    Step,
    TakeBack,
    new_id,
)
from games.models.uptime import Delay, Uptime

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
