import pytest

from tests import starting
from tests.games.playing import play_to_the_end


@pytest.fixture
def finished(owner):
    """The owner's game against one computer, played carelessly."""
    table = starting.start("one-opponent", [owner, None], shared_dice=starting.new_dice(bytes(range(32))))
    return play_to_the_end(table.game.id, "easy")
