"""The kinds of request, in the order in which they get a thread when there are too few."""

import re
from collections.abc import Container
from dataclasses import dataclass

THREADS = 8
# For all the slow kinds together, so that one thread is always left for games.
SLOW_THREADS = THREADS - 1


@dataclass(frozen=True)
class Kind:
    name: str
    most_threads: int
    # Pages give up on a request after 10 seconds, and deploy/nginx.conf after 150.
    most_wait_seconds: float
    # Whether a player may need it to take their turn, so that clocks restart when it is late.
    affects_clocks: bool = True
    is_slow: bool = False
    # After a request, its thread rests for this many times as long as the request took.
    rest: float = 0


CLOCKED_GAME = Kind("clocked game", THREADS, 4)
GAME = Kind("game", THREADS, 4)
HEALTH = Kind("health check", 1, 4)
STATIC_FILE = Kind("static file", 2, 8)
PAGE = Kind("page", 4, 8, is_slow=True)
PASSWORD = Kind("password", 2, 120, affects_clocks=False, is_slow=True)
EXPORT = Kind("export", 1, 50, affects_clocks=False, is_slow=True)
# The master thinks within these requests. However many come, they take a quarter of the process's time.
ANALYSIS = Kind("analysis", 1, 8, affects_clocks=False, is_slow=True, rest=3)

IN_ORDER = (CLOCKED_GAME, GAME, HEALTH, STATIC_FILE, PAGE, PASSWORD, EXPORT, ANALYSIS)

_GAME = re.compile(r"(?:/api/v1)?/games/(\w{12})/(?:(?:events|words|roll|move|undo|go|resign|cover|back)/)?")
_HASHES_A_PASSWORD = re.compile(
    r"/accounts/(signup|login|email|delete|password/(change|set|reset/key/.+))/"
    r"|/admin/(login|password_change|.+/password)/"
)


def kind_of(method: str, path: str, clocked_games: Container[str]) -> Kind:
    if game := _GAME.fullmatch(path):
        return CLOCKED_GAME if game[1] in clocked_games else GAME
    if path == "/live/":
        return GAME
    if path == "/healthz":
        return HEALTH
    if path.startswith("/static/"):
        return STATIC_FILE
    if path in ("/analysis/", "/analysis/board/", "/api/v1/analysis/"):
        return ANALYSIS
    if method == "POST" and _HASHES_A_PASSWORD.fullmatch(path):
        return PASSWORD
    return EXPORT if path == "/accounts/export/" else PAGE
