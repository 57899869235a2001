"""Real daily games, kept short."""

from contextlib import suppress

from core.refusals import Refusal
from games.engine.turns import choices
from games.services import actions
from games.services.loading import load
from tests.daily.playing import begin, resign
from tests.games.playing import take_turn


def play_and_resign(user, choice):
    """Play up to the first real choice, take the move with this index there, and resign."""
    game_id = begin(user)
    while True:
        loaded = load(game_id)
        die = loaded.game.die
        if die and len(moves := choices(loaded.state, die)) > 1:
            actions.move(game_id, user, loaded.game.version, moves[choice], "until_go")
            return resign(user)
        # A running site's own worker may get to Goldie's turn first.
        with suppress(Refusal):
            take_turn(game_id)
