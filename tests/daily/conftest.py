import secrets

import pytest
import time_machine

from daily.services import days, screening
from tests.daily.playing import NOON


@pytest.fixture
def clock():
    with time_machine.travel(NOON, tick=False) as clock:
        yield clock


@pytest.fixture
def unscreened(monkeypatch):
    monkeypatch.setattr(screening, "fair_seed", lambda version: secrets.token_bytes(32))


@pytest.fixture
def day(db, clock, unscreened):
    return days.find("today")
