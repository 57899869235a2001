"""Whether a stored game holds together."""

from games.engine import dice, verify
from games.engine.record import BadRecord, replay
from games.services.loading import LoadedGame


def fault(loaded: LoadedGame) -> str:
    """The first way in which the log, its seed and the stored position disagree, or "" if they agree.

    It checks an unrevealed seed too, and says nothing of that seed or of its rolls.
    """
    record, sequence = loaded.record(), loaded.game.dice
    try:
        verify.check(record)
    except BadRecord as error:
        return str(error)
    if sequence:
        seed = bytes.fromhex(sequence.seed)
        if dice.commitment(seed) != sequence.commitment:
            return "The seed does not match the commitment."
        for number, step in enumerate(record.steps):
            if step.die != dice.roll(seed, number):
                return f"steps[{number}] shows a die that the seed does not give."
    states = [record.opening, *(outcome.after for outcome in replay(record))]
    if (states[-1], len(record.steps)) != (loaded.state, loaded.game.rolls):
        return "The log does not lead to the stored position."
    return ""
