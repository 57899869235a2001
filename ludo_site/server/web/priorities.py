"""The kinds of request, in the order in which they get a thread when there are too few."""

import re
from collections.abc import Container
from dataclasses import dataclass

THREADS = 8


@dataclass(frozen=True)
class Kind:
    name: str
    most_threads: int
    # Pages give up on a request after 10 seconds, and deploy/nginx.conf after 150.
    most_wait_seconds: float
    # Whether a player may need it to take their turn, so that clocks restart when it is late.
    affects_clocks: bool = True


CLOCKED_GAME = Kind("clocked game", THREADS, 4)
GAME = Kind("game", THREADS, 4)
HEALTH = Kind("health check", 1, 4)
STATIC_FILE = Kind("static file", 2, 8)
# These can be slow. Together they have fewer than all the threads, so one is always left for games.
PAGE = Kind("page", 4, 8)
PASSWORD = Kind("password", 2, 120, affects_clocks=False)
EXPORT = Kind("export", 1, 50, affects_clocks=False)

IN_ORDER = (CLOCKED_GAME, GAME, HEALTH, STATIC_FILE, PAGE, PASSWORD, EXPORT)

_GAME = re.compile(
    r"(?:/api/v1)?/games/(\w{12})/(?:(?:table|events|words|roll|move|undo|go|resign|cover|back)/)?"
)
_HASHES_A_PASSWORD = re.compile(
    r"/accounts/(signup|login|email|delete|password/(change|set|reset/key/.+))/"
    r"|/admin/(login|password_change|.+/password)/"
)


def kind_of(method: str, path: str, clocked_games: Container[str]) -> Kind:
    if game := _GAME.fullmatch(path):
        return CLOCKED_GAME if game[1] in clocked_games else GAME
    if path == "/healthz":
        return HEALTH
    if path.startswith("/static/"):
        return STATIC_FILE
    if method == "POST" and _HASHES_A_PASSWORD.fullmatch(path):
        return PASSWORD
    return EXPORT if path == "/accounts/export/" else PAGE
