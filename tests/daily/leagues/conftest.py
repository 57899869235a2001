import pytest

from tests.daily.leagues.forming import league_of


@pytest.fixture
def league(day, owner, other):
    """Ada's, with Bram in it."""
    return league_of(owner, other)
