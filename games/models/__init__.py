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
from games.models.uptime import Uptime

__all__ = [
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
