from games.models.abandonment import Abandonment
from games.models.game import CLOCK_IS_RUNNING, DiceSequence, Discarded, Game, Seat, Step, new_id
from games.models.ladder import Beaten
from games.models.uptime import Delay, Uptime
from games.terms import Ending, Mover, Result, TakeBack

__all__ = [
    "CLOCK_IS_RUNNING",
    "Abandonment",
    "Beaten",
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
