"""Whether a name or a title is fit for strangers to see."""

from functools import cache, lru_cache
from typing import Any


@lru_cache(maxsize=8192)
def passes(text: str) -> bool:
    return not _filter().is_profane(text.replace("_", " "))


@cache
def _filter() -> Any:
    from glin_profanity import Filter

    return Filter({"languages": ["english", "spanish", "hindi"], "detect_leetspeak": True})
