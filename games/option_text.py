"""House options as the text that a link carries."""

from collections.abc import Mapping
from typing import Any

from games.engine.house import OPTIONS


def options_to_text(options: Mapping[str, Any]) -> str:
    """For example `stacks:safe,goal:2,places:true`."""
    return ",".join(f"{name}:{value_to_text(value)}" for name, value in options.items())


def options_from_text(text: str) -> dict[str, Any]:
    """The inverse of `options_to_text`. Names and values are not checked here."""
    pairs = (part.partition(":") for part in text.split(",") if part.strip())
    return {name.strip().lower(): value_from_text(value) for name, _colon, value in pairs}


def value_to_text(value: Any) -> str:
    return str(value).lower()


def value_from_text(text: str) -> Any:
    return _VALUES_BY_TEXT.get(text.strip().lower(), text)


_VALUES_BY_TEXT = {value_to_text(value): value for values in OPTIONS.values() for value in values}
