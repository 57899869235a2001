from games.models.game import DiceSequence, Ending, Game, Mode, Mover, Result, Seat, Step, TakeBack
from games.models.matchmaking import Invitation, Rematch, Ticket
from games.models.rating import Rating, RatingChange
from games.models.review import Review
from games.models.uptime import Uptime

__all__ = [
    "DiceSequence",
    "Ending",
    "Game",
    "Invitation",
    "Mode",
    "Mover",
    "Rating",
    "RatingChange",
    "Rematch",
    "Result",
    "Review",
    "Seat",
    "Step",
    "TakeBack",
    "Ticket",
    "Uptime",
]
