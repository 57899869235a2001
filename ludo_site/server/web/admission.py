"""Decides which request gets the next thread, and refuses those that would wait too long for one."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import lru_cache

from django.conf import settings
from django.urls import Resolver404, resolve
from django.utils.translation import gettext_noop

from core import limits, priorities
from core.priorities import Kind
from core.refusals import Refusal, Unavailable
from games.services.uptime import WHOLE_SITE
from ludo_site import errors
from ludo_site.server.web.asgi_types import Message, Receive, Send
from ludo_site.server.web.refusing import answer_to, refuse

log = logging.getLogger(__name__)

# A queue is full while its first request has waited this share of the longest wait. Unlike a limit on
# length, that suits any machine, and lets in a burst that can be served in time.
FULL_AT = 0.25
# A clocked game's request that takes longer than this has cost that game's players time.
LATE_SECONDS = 1
# The first analysis loads the master, and the next should not wait long for that.
LONGEST_REST_SECONDS = 0.5
BODY_SECONDS = 30

BUSY = Unavailable(
    gettext_noop("The site is very busy. Nothing is lost. Please try again in a moment."),
    "busy",
    errors.RETRY_SECONDS,
)
TOO_SLOW = Refusal(gettext_noop("That request took too long to arrive. Please try again."), "timeout")


class Admission:
    """Reads a request before it gets a thread, and answers afterwards, so that no slow client holds one."""

    def __init__(self, threads: Callable[[Message, bytes, Send | None], Awaitable[list[Message]]]) -> None:
        self.threads = threads
        self.running: Counter[Kind] = Counter()
        # For each kind, a future for each waiting request and when it came, oldest first.
        self.queues: dict[Kind, dict[asyncio.Future[None], float]] = {k: {} for k in priorities.IN_ORDER}
        # The heartbeat keeps this up to date.
        self.clocked_games: set[str] = set()
        # For each request of a clocked game that has no answer yet, the game's id and when it came.
        self._unanswered: dict[object, tuple[str, float]] = {}
        self._late_since: dict[str, float] = {}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            body = await _read_body(receive, limits.LARGER_BODIES.get(scope["path"], limits.BODY_BYTES))
        except TimeoutError:
            return await refuse(scope, send, TOO_SLOW, 408)
        if body is None:
            return None
        kind, game = kind_of(scope["method"], scope["path"])
        key, came = object(), time.monotonic()
        is_clocked = kind in (priorities.GAME, priorities.OPENING) and game in self.clocked_games
        if is_clocked:
            kind = priorities.CLOCKED_GAME if kind is priorities.GAME else kind
            self._unanswered[key] = game, came
        try:
            answer = await self._serve(kind, scope, body, receive, send)
        finally:
            self._unanswered.pop(key, None)
        if is_clocked and (_is_late(came) or (answer and answer[0]["status"] == 503)):
            self._note_delay(game, came)
        for message in answer:
            await send(message)
        return None

    async def _serve(
        self, kind: Kind, scope: Message, body: bytes, receive: Receive, send: Send
    ) -> list[Message]:
        """Returns what is still to be sent."""
        try:
            if not await self._get_thread(kind, receive):
                return []
        except TimeoutError:
            log.warning("Overloaded: refusing %s requests", kind.name)
            if kind.affects_clocks:
                self._note_delay(WHOLE_SITE, next(iter(self.queues[kind].values()), time.monotonic()))
            return answer_to(scope, BUSY)
        began = time.monotonic()
        try:
            # Only an export is too large to keep.
            return await self.threads(scope, body, send if kind is priorities.EXPORT else None)
        finally:
            if rest := min(kind.rest * (time.monotonic() - began), LONGEST_REST_SECONDS):
                asyncio.get_running_loop().call_later(rest, self._free_thread, kind)
            else:
                self._free_thread(kind)

    async def take_delays(self) -> dict[str, float]:
        """Whom this process has kept waiting since the last call, and from when, by `time.monotonic`.

        A slow request delays only its own game. A full queue delays the WHOLE_SITE, since anyone is refused.
        """
        for game, came in self._unanswered.values():
            if _is_late(came):
                self._note_delay(game, came)
        for kind, queue in self.queues.items():
            if kind.affects_clocks and self._is_full(kind):
                self._note_delay(WHOLE_SITE, next(iter(queue.values())))
        delays, self._late_since = self._late_since, {}
        return delays

    def _note_delay(self, game: str, since: float) -> None:
        self._late_since[game] = min(since, self._late_since.get(game, since))

    def _is_full(self, kind: Kind) -> bool:
        oldest = next(iter(self.queues[kind].values()), None)
        return oldest is not None and time.monotonic() - oldest > FULL_AT * kind.most_wait_seconds

    async def _get_thread(self, kind: Kind, receive: Receive) -> bool:
        """False if the client leaves first. Raises TimeoutError, at once if the queue is full."""
        if self._is_full(kind):
            raise TimeoutError
        if self._has_room(kind):
            self.running[kind] += 1
            return True
        turn = asyncio.get_running_loop().create_future()
        self.queues[kind][turn] = time.monotonic()
        gone = asyncio.create_task(until_disconnected(receive))
        try:
            await asyncio.wait(
                [turn, gone], timeout=kind.most_wait_seconds, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            self.queues[kind].pop(turn, None)
            gone.cancel()
        if not (turn.done() or gone.done()):
            raise TimeoutError
        return turn.done()

    def _has_room(self, kind: Kind) -> bool:
        slow = sum(count for each, count in self.running.items() if each.is_slow)
        if kind.is_slow and slow >= priorities.SLOW_THREADS:
            return False
        return self.running.total() < priorities.THREADS and self.running[kind] < kind.most_threads

    def _free_thread(self, kind: Kind) -> None:
        self.running[kind] -= 1
        ready = [each for each, queue in self.queues.items() if queue and self._has_room(each)]
        if ready:
            # A kind that has no thread goes first, so that no crowd shuts the others out entirely.
            chosen = min(ready, key=lambda each: self.running[each] > 0)
            turn = next(iter(self.queues[chosen]))
            del self.queues[chosen][turn]
            self.running[chosen] += 1
            turn.set_result(None)


@lru_cache(maxsize=1024)
def kind_of(method: str, path: str) -> tuple[Kind, str]:
    """The kind that its view gives a request, and the id of the game that it is about, if any."""
    if path.startswith(settings.STATIC_URL):
        return priorities.STATIC_FILE, ""
    try:
        match = resolve(path)
    except Resolver404:
        return priorities.PAGE, ""
    kind = getattr(match.func, "priority", priorities.PAGE)
    if kind.is_for_posts and method != "POST":
        kind = priorities.PAGE
    return kind, match.kwargs.get("game_id", "")


async def _read_body(receive: Receive, most_bytes: int) -> bytes | None:
    """None if the client leaves. Of a large body it reads only enough for Django to refuse it."""
    body = bytearray()
    async with asyncio.timeout(BODY_SECONDS):
        while (message := await receive())["type"] != "http.disconnect":
            body += message.get("body", b"")
            if not message.get("more_body") or len(body) > most_bytes:
                return bytes(body)
    return None


def _is_late(came: float) -> bool:
    return time.monotonic() - came > LATE_SECONDS


async def until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
