"""Auto-roll, where the server can do it for the page.

A page with Auto-roll on asks for each roll itself, since only it knows that someone is there. But where one
person plays computers with no clock, nobody is kept waiting, so the change that brings their turn rolls too.
That saves a request, a write and a board for each roll. Only a page's request asks for it, never the API's.

In a slow game the server always rolls, and plays every pass and forced move.
"""

from games.services import changes
from games.services.loading import LoadedGame

# After this many steps in one change the page asks again, so that the game never gets far ahead of the board.
MOST_STEPS = 8


def roll_ahead(loaded: LoadedGame) -> None:
    """Roll for the person in turn, until they have a choice or the turn passes."""
    while _may_roll_ahead(loaded):
        changes.roll_for_person(loaded, loaded.auto_move)


def _may_roll_ahead(loaded: LoadedGame) -> bool:
    game = loaded.game
    if game.is_slow:
        return not game.ending and game.die is None and loaded.seat_in_turn.has_person
    if not loaded.automatic.roll or game.on_one_device or game.has_clock or loaded.is_online:
        return False
    return loaded.may_auto_roll and not loaded.roll_ends_take_back and len(loaded.new_steps) < MOST_STEPS
