"""A part of a page that stays up to date. Each app declares its own, in its `live.py`.

A part is a function that draws it for one page, as things stand. It is called with the page, and again after
each notice on one of its topics. So a page that was cut off misses nothing, and access is checked each time.
"""

import hashlib
import json
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from django.core.signing import BadSignature, Signer
from django.utils import translation

from accounts.presence import Place
from core.refusals import Refusal
from live.pages import Page

Value = TypeVar("Value")

PARTS: dict[str, "Part"] = {}

_shared: ContextVar[dict[Hashable, Any] | None] = ContextVar("shared", default=None)


class Drawing(NamedTuple):
    # None leaves the part as it is.
    html: str | None = None
    # It names what the page has once it shows this. By default, it is a digest of `html`.
    stamp: str = ""
    # An address for the page to go to, or RELOAD or RECONNECT.
    go: str = ""
    # Where the page keeps its viewer present.
    places: tuple[Place, ...] = ()
    # Seconds until it must be drawn again, even with no notice.
    again_in: float | None = None


RELOAD = "reload"
RECONNECT = "reconnect"


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    # It takes the page, the stamp of what the page has, and the part's arguments. If it is drawn for just
    # one notice, and that has a `changed`, it takes that too.
    draw: Callable[..., Drawing]
    # Each may hold `{0}` for the first argument, and `{user}` for the viewer's id.
    topics: Sequence[str]
    # Whether a player waits for it with their clock running. Other parts give way to these.
    is_urgent: bool


def part(
    name: str, *topics: str, is_urgent: bool = False
) -> Callable[[Callable[..., Drawing]], Callable[..., Drawing]]:
    def declare(draw: Callable[..., Drawing]) -> Callable[..., Drawing]:
        PARTS[name] = Part(name, draw, topics, is_urgent)
        return draw

    return declare


class Shown(NamedTuple):
    """A part with its arguments, which are words."""

    name: str
    arguments: tuple[str, ...] = ()

    @classmethod
    def from_token(cls, token: str) -> "Shown":
        """A page from before an upgrade, or a change of key, gets a part that reloads it."""
        try:
            name, *arguments = Signer(salt=__name__).unsign(token).split(" ")
        except BadSignature:
            return cls("outdated")
        return cls(name, tuple(arguments)) if name in PARTS else cls("outdated")

    def token(self) -> str:
        """It is signed, so a connection can ask only for what a page was given, and cannot try codes."""
        return Signer(salt=__name__).sign(" ".join([self.name, *self.arguments]))

    def topics(self, page: Page) -> list[str]:
        return [topic.format(*self.arguments, user=page.viewer.pk) for topic in PARTS[self.name].topics]

    def draw(self, page: Page, stamp: str = "", changed: object = None) -> Drawing:
        """If the viewer may no longer see it, their page is reloaded, and then says why."""
        known = {} if changed is None else {"changed": changed}
        try:
            drawing = PARTS[self.name].draw(page, stamp, *self.arguments, **known)
        except Refusal:
            return Drawing(go=RELOAD)
        if drawing.html is None:
            return drawing._replace(stamp=stamp)
        return drawing._replace(stamp=drawing.stamp or _digest(drawing.html))

    def news(self, drawing: Drawing, stamp: str) -> str | None:
        """The message that brings a page from this stamp to the drawing, unless it is there already."""
        if drawing.go or drawing.stamp != stamp:
            return _message(self.name, drawing.html, drawing.stamp, drawing.go)
        return None


@part("outdated")
def _outdated(page: Page, stamp: str) -> Drawing:
    return Drawing(go=RELOAD)


@contextmanager
def sharing(found: dict[Hashable, Any]) -> Iterator[None]:
    """Within this, `once` keeps its answers in `found`. Use one only for notices from before it was made."""
    token = _shared.set(found)
    try:
        yield
    finally:
        _shared.reset(token)


def once(function: Callable[..., Value], *arguments: Hashable) -> Value:
    """`function(*arguments)`, worked out once for all the pages in this language that a change reaches."""
    found = _shared.get()
    if found is None:
        return function(*arguments)
    key = (function, arguments, translation.get_language())
    if key not in found:
        found[key] = function(*arguments)
    return found[key]


# These two are called for each page, mostly with what the last one had.
@lru_cache(maxsize=16)
def _digest(html: str) -> str:
    return hashlib.blake2b(html.encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=16)
def _message(name: str, html: str | None, stamp: str, go: str) -> str:
    return json.dumps({"part": name, "html": html, "stamp": stamp, "go": go}, ensure_ascii=False)
