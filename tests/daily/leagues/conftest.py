import pytest

from tests.rooms.forming import room_of


@pytest.fixture
def league(day, owner, other):
    """Ada's, with Bram in it."""
    return room_of(owner, other)
