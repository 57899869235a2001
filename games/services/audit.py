"""Whether a stored game is consistent."""

import re
from dataclasses import replace

from games.engine import verify
from games.engine.record import BadRecord, replay
from games.services.loading import LoadedGame


def fault(loaded: LoadedGame) -> str:
    """The first way in which the log, its seed and the stored position disagree, or "" if they agree.

    It checks an unrevealed seed too, and says nothing of that seed or of its rolls.
    """
    record, game = loaded.record(), loaded.game
    try:
        verify.check(record)
    except BadRecord as error:
        return str(error)
    try:
        verify.check(replace(record, seed=game.dice.seed if game.dice else None))
    except BadRecord as error:
        # The fault would name the die that the seed gives.
        return re.sub(r"shows a .*", "shows a die that the seed does not give.", str(error))
    states = [record.opening, *(outcome.after for outcome in replay(record))]
    seat_rolls = [sum(step.seat == seat.index for step in record.steps) for seat in loaded.seats]
    if (states[-1], len(record.steps)) != (loaded.state, game.rolls) or game.seat_rolls not in (
        None,
        seat_rolls,
    ):
        return "The log does not lead to the stored position."
    return ""
