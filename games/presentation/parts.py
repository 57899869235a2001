"""Small templates, rendered once for each set of values. One move changes few of a board's parts."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString


@lru_cache(maxsize=8192)
def part(template: str, **values: Hashable) -> SafeString:
    """One of templates/games/board/. If it translates any text, give the language as one of its values."""
    return SafeString(render_to_string(f"games/board/_{template}.html", values))


def joined(parts: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(parts))
