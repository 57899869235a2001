import pytest

from tests.daily.conftest import clock, day, unscreened
from tests.rooms.forming import room_of

__all__ = ["clock", "day", "unscreened"]


@pytest.fixture
def room(day, owner, other):
    """Ada's, with Bram in it."""
    return room_of(owner, other)
