"""The live parts of the lobby, the queue and tables."""

from lobby.live import listing, queue, tables  # noqa: F401
