"""The kinds of request, in the order in which they get a thread when there are too few.

A view says its own with `@priority`, and is otherwise a PAGE.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

View = TypeVar("View", bound=Callable[..., object])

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
    # Whether a view of this kind is a PAGE for every method but POST.
    is_for_posts: bool = False


CLOCKED_GAME = Kind("clocked game", THREADS, 4)
GAME = Kind("game", THREADS, 4)
# A board's page, or a live connection. At a round's start every entrant asks for both at the same moment.
OPENING = Kind("opening", 2, 24)
HEALTH = Kind("health check", 1, 4)
STATIC_FILE = Kind("static file", 2, 8)
PAGE = Kind("page", 4, 8, is_slow=True)
PASSWORD = Kind("password", 2, 120, affects_clocks=False, is_slow=True, is_for_posts=True)
EXPORT = Kind("export", 1, 50, affects_clocks=False, is_slow=True)
# The master thinks within these requests. However many come, they take a quarter of the process's time.
ANALYSIS = Kind("analysis", 1, 8, affects_clocks=False, is_slow=True, rest=3)

IN_ORDER = (CLOCKED_GAME, GAME, OPENING, HEALTH, STATIC_FILE, PAGE, PASSWORD, EXPORT, ANALYSIS)


def priority(kind: Kind) -> Callable[[View], View]:
    """A GAME request whose `game_id` names a game with a clock is a CLOCKED_GAME."""

    def mark(view: View) -> View:
        view.__dict__["priority"] = kind
        return view

    return mark
