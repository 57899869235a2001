"""Tells every web process that something has changed, so that it brings its open pages up to date.

A process tells its own listeners directly. On PostgreSQL it also sends a NOTIFY, which fires only on
commit, and which `relay` passes to the listeners of every other process.
"""

import json
import logging
import os
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, NoReturn

from django.db import Error, connection, transaction

log = logging.getLogger(__name__)

CHANNEL = "ludo_notices"
RECONNECT_SECONDS = 0.25
# After this long, the relay checks that its connection is still alive.
CHECK_SECONDS = 2


class Notice(NamedTuple):
    # What has changed, such as `game:ID`.
    topic: str
    # A few words to pass on as they are, where nothing is stored.
    message: str = ""
    # The page whose request made the change, and the stamp that its answer gave it.
    page: str = ""
    stamp: str = ""
    # The ids of the users whose pages do not get the message.
    hidden_from: Sequence[int] = ()
    # The changed thing itself, which saves reading it again. Only this process's listeners get it.
    changed: object = None


_listeners: list[Callable[[Notice], object]] = []
_page = ContextVar("page", default="")
_boot = secrets.token_hex(4)


def listen(listener: Callable[[Notice], object]) -> None:
    """The listener is called on any thread."""
    _listeners.append(listener)


def announce(
    topic: str, message: str = "", stamp: str = "", changed: object = None, hidden_from: Sequence[int] = ()
) -> None:
    """Give notice, on commit. `stamp` names the new state, for the page of `answering`."""
    notice = Notice(topic, message, _page.get() if stamp else "", stamp, hidden_from, changed)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps([_origin(), *notice[:-1]])])
    transaction.on_commit(lambda: _tell(notice))


@contextmanager
def answering(page: str) -> Iterator[None]:
    """This page gets the change in the answer to its request, and so need not be sent it too."""
    token = _page.set(page)
    try:
        yield
    finally:
        _page.reset(token)


def relay(connected: Callable[[], object]) -> None:
    """On PostgreSQL, pass on other processes' notices for ever, using this thread's connection.

    Notices sent while it was not connected are lost, so it calls `connected` each time that it is again.
    """
    while connection.vendor == "postgresql":
        try:
            with connection.wrap_database_errors:
                _relay_until_disconnected(connected)
        except Error as error:
            log.warning("Not receiving other processes' notices: %s", type(error).__name__)
            connection.close()
            time.sleep(RECONNECT_SECONDS)


def _relay_until_disconnected(connected: Callable[[], object]) -> NoReturn:
    with connection.cursor() as cursor:
        cursor.execute(f"LISTEN {CHANNEL}")
    connected()
    while True:
        for message in connection.connection.notifies(timeout=CHECK_SECONDS):
            origin, *fields = json.loads(message.payload)
            if origin != _origin():
                _tell(Notice(*fields))
        connection.connection.execute("SELECT 1")


def _tell(notice: Notice) -> None:
    for listener in _listeners:
        listener(notice)


def _origin() -> str:
    # Forked processes share `_boot`, and processes on different machines may share a pid.
    return f"{_boot}-{os.getpid()}"
