import pytest
from django.test import Client
from django.utils import timezone


@pytest.fixture
def later(time_machine):
    """Stops time. `later(seconds)` moves it on."""
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine.shift


@pytest.fixture
def as_user():
    def as_user(user):
        client = Client()
        client.force_login(user)
        return client

    return as_user
