"""Whether a stored game is consistent."""

import re
from dataclasses import replace

from games.engine import verify
from games.engine.record import BadRecord, last_position
from games.services.loading import LoadedGame


def fault(loaded: LoadedGame) -> str:
    """The first way in which the log, its seed and the stored position disagree, or "" if they agree.

    It checks an unrevealed seed too, and says nothing of that seed or of its rolls.
    """
    record, game = loaded.record(), loaded.game
    try:
        verify.check(replace(record, seed=game.dice.seed if game.dice else None))
    except BadRecord as error:
        # The fault would name the die that the seed gives.
        return re.sub(r"shows a .*", "shows a die that the seed does not give.", str(error))
    seat_rolls = [sum(step.seat == seat.index for step in record.steps) for seat in loaded.seats]
    counts_agree = game.rolls == len(record.steps) and game.seat_rolls in (None, seat_rolls)
    if last_position(record) != loaded.state or not counts_agree:
        return "The log does not lead to the stored position."
    return ""
