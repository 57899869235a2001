"""Tells the event streams that a game has changed."""

from collections.abc import Callable

from django.db import transaction

Listener = Callable[[str, int | str], object]

_listeners: list[Listener] = []


def listen(listener: Listener) -> None:
    _listeners.append(listener)


def announce(game_id: str, notice: int | str) -> None:
    """Give notice, on commit, of a new version, or of an aside (a few words) that leaves the game as it is."""

    def tell() -> None:
        for listener in _listeners:
            listener(game_id, notice)

    transaction.on_commit(tell)
