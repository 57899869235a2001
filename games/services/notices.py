"""Tells the event streams that a game has changed.

A process tells its own listeners directly. On PostgreSQL it also sends a NOTIFY, which fires only on
commit, and which `relay` passes to the listeners of every other process.
"""

import logging
import os
import secrets
import time
from collections.abc import Callable, Collection
from typing import NoReturn

from django.db import Error, connection, transaction

from games.models import Game

log = logging.getLogger(__name__)

Listener = Callable[[str, int | str], object]

CHANNEL = "ludo_games"
RECONNECT_SECONDS = 0.25
# After this long, the relay checks that its connection is still alive.
CHECK_SECONDS = 2

_listeners: list[Listener] = []
_boot = secrets.token_hex(4)


def listen(listener: Listener) -> None:
    """The listener gets a game's id and a notice, on any thread. Versions may repeat or come out of order."""
    _listeners.append(listener)


def announce(game_id: str, notice: int | str) -> None:
    """Give notice, on commit, of a new version, or of a message (a few words) that changes nothing."""
    if connection.vendor == "postgresql":
        kind = "message" if isinstance(notice, str) else "version"
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{_origin()} {game_id} {kind} {notice}"])
    transaction.on_commit(lambda: _tell(game_id, notice))


def relay(watched: Callable[[], Collection[str]]) -> None:
    """On PostgreSQL, pass on other processes' notices for ever, using this thread's connection.

    Notices sent while it was not connected are lost, so it then tells the version of every watched game.
    """
    while connection.vendor == "postgresql":
        try:
            with connection.wrap_database_errors:
                _relay_until_disconnected(watched)
        except Error as error:
            log.warning("Not receiving other processes' notices: %s", type(error).__name__)
            connection.close()
            time.sleep(RECONNECT_SECONDS)


def _relay_until_disconnected(watched: Callable[[], Collection[str]]) -> NoReturn:
    with connection.cursor() as cursor:
        cursor.execute(f"LISTEN {CHANNEL}")
    for game_id, version in Game.objects.filter(id__in=watched()).values_list("id", "version"):
        _tell(game_id, version)
    while True:
        for message in connection.connection.notifies(timeout=CHECK_SECONDS):
            match message.payload.split(" ", 3):
                case [origin, game_id, kind, notice] if origin != _origin():
                    _tell(game_id, int(notice) if kind == "version" else notice)
        connection.connection.execute("SELECT 1")


def _tell(game_id: str, notice: int | str) -> None:
    for listener in _listeners:
        listener(game_id, notice)


def _origin() -> str:
    # Forked processes share `_boot`, and processes on different machines may share a pid.
    return f"{_boot}-{os.getpid()}"
