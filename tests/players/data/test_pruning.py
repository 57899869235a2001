from datetime import timedelta

import time_machine
from celery import current_app
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.models import User
from core import task_queue
from games.models import Game
from players import tasks
from players.services import deletion, pruning
from tests import starting
from tests.accounts.signing import become_guest, signed_in


def later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


def test_the_sweeper_starts_the_pruning_every_hour():
    assert task_queue.PERIODIC[tasks.prune.name][0] == 3600
    assert tasks.prune.name in current_app.tasks


def test_idle_guests_and_expired_sessions_go_and_nothing_else(client, owner):
    idle, regular = become_guest(Client()), become_guest(client)
    starting.local(idle)
    kept = starting.local(regular).game
    signed_in(owner)
    with later(89):
        client.get("/accounts/settings/")
        tasks.prune()
        assert (User.objects.count(), Session.objects.count()) == (3, 3)
    with later(91):
        tasks.prune()
    assert set(User.objects.all()) == {owner, regular}
    assert (list(Game.objects.all()), Session.objects.count()) == ([kept], 2)


def test_a_backlog_is_pruned_in_turns(db, monkeypatch):
    monkeypatch.setattr(pruning, "TURN_SECONDS", 0)
    for _guest in range(3):
        become_guest(Client())
    with later(91):
        assert [(pruning.prune(), User.objects.count()) for _turn in range(3)] == [
            (True, 2),
            (True, 1),
            (False, 0),
        ]


def test_a_guest_who_cannot_be_pruned_holds_up_nobody(db, monkeypatch):
    stuck, _next = become_guest(Client()), become_guest(Client())
    erase = deletion.erase
    monkeypatch.setattr(deletion, "erase", lambda guest: 1 / 0 if guest == stuck else erase(guest))
    with later(91):
        pruning.prune()
        assert not pruning.prune()
    assert User.objects.get() == stuck
