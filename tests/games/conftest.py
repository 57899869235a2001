import pytest

from games.services import starting


@pytest.fixture
def table(owner):
    """A new game of the owner against Gold."""
    return starting.against_computers(owner, "one-opponent")


@pytest.fixture
def duel(owner, other):
    """A new duel: the owner is Red, and the other Violet."""
    return starting.start("duel", [owner, other])
