"""What a web process records of the times in which it was not serving."""

import threading
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from games.services import uptime
from ludo_site.server.web import heartbeat


@pytest.fixture
def start(db, monkeypatch, time_machine):
    """The time of another process's beat. This process has yet to beat."""
    time_machine.move_to(timezone.now(), tick=False)
    monkeypatch.setattr(heartbeat, "_last_beat", None)
    monkeypatch.setattr(heartbeat, "failing", threading.Event())
    uptime.beat()
    return timezone.now()


def seconds_lost(start):
    return (uptime.time_lost(start, timedelta(minutes=1)) - uptime.RECOVERY).total_seconds()


def test_only_the_first_beat_of_a_process_counts_a_short_silence(start, time_machine):
    for _beat in range(3):
        time_machine.shift(4)
        heartbeat.beat()
    assert seconds_lost(start) == 4


def test_the_time_in_which_one_process_could_not_write_is_lost_though_others_could(start, time_machine):
    def refuse(*call):
        raise OperationalError

    heartbeat.beat()
    for _beat in range(10):
        time_machine.shift(2)
        uptime.beat()
        with pytest.raises(OperationalError), connection.execute_wrapper(refuse):
            heartbeat.beat()
    heartbeat.beat()
    assert seconds_lost(start) == 20
