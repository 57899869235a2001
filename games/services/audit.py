"""Whether a stored game is consistent."""

import re
from collections.abc import Iterator
from dataclasses import replace

from games.engine import verify
from games.engine.record import BadRecord, Record, replay, steps_by_roll
from games.engine.state import Dice, State, from_text
from games.engine.turns import next_steps, with_die
from games.services import changes
from games.services.loading import LoadedGame


def fault(loaded: LoadedGame) -> str:
    """The first way in which the log, its seed and the stored position disagree, or "" if they agree.

    It checks an unrevealed seed too, and says nothing of that seed or of its rolls.
    """
    record, game = loaded.record(), loaded.game
    try:
        verify.check(replace(record, seed=game.dice.seed if game.dice else None))
        outcomes = list(replay(record, _rolls(loaded, record)))
    except BadRecord as error:
        # The fault would name the die that the seed gives.
        return re.sub(r"shows a .*", "shows a die that the seed does not give.", str(error))
    seat_rolls = [sum(step.seat == seat.index for step in record.steps) for seat in loaded.seats]
    counts_agree = game.rolls == len(record.steps) and game.seat_rolls in (None, seat_rolls)
    if not (counts_agree and _is_at(loaded, outcomes[-1].after if outcomes else record.opening)):
        return "The log does not lead to the stored position."
    if (
        game.dice
        and _is_just_rolled(loaded.rolled)
        and loaded.rolled.dice_left != changes.seeded_roll(loaded)
    ):
        return "The roll that waits is not the one that the seed gives."
    return ""


def _rolls(loaded: LoadedGame, record: Record) -> Iterator[Dice]:
    """The dice of each roll. The steps alone do not say which die is left, if they stop between two."""
    if loaded.game.dice:
        yield from verify.seeded_rolls(record, bytes.fromhex(loaded.game.dice.seed))
        return
    befores, number = list(loaded.steps().values_list("before", flat=True)), 0
    for steps in steps_by_roll(record):
        yield with_die(from_text(record.rules, befores[number]), steps[0].die).dice_left
        number += len(steps)


def _is_at(loaded: LoadedGame, reached: State) -> bool:
    """Whether the game is where its last step left it, but for a new roll, or dice that its end gave up."""
    if loaded.game.ending:
        return loaded.state == changes.without_roll(reached)
    rolled = loaded.rolled
    if loaded.game.die != (next_steps(rolled)[0].die if rolled.roll else None):
        return False
    return reached == (rolled.with_roll(None) if _is_just_rolled(rolled) else rolled)


def _is_just_rolled(state: State) -> bool:
    return len(state.dice_left) == state.rules.dice
