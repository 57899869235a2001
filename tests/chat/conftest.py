import pytest

from tests.chat.talking import room_with


@pytest.fixture
def room(owner, other):
    return room_with(owner, other)
