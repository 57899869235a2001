"""Reading the fields of JSON that someone brings. The engine uses only the standard library."""

import json
from collections.abc import Collection
from typing import Any


class BadField(ValueError):
    """A field is missing, or has a value that it cannot have. The message names it."""


def field(parent: object, name: str, path: str = "") -> Any:
    """`path` leads to `parent`, as in `steps[3].`"""
    if not isinstance(parent, dict):
        raise BadField(f"{path.rstrip('.') or 'A record'} must be a JSON object.")
    if name not in parent:
        raise BadField(f"{path}{name} is missing.")
    return parent[name]


def one_of(parent: object, name: str, allowed: Collection[Any], path: str = "") -> Any:
    """The allowed value that the field holds, whatever its letter case and the spaces round it."""
    value = field(parent, name, path)
    cleaned = value.strip().lower() if isinstance(value, str) else value
    for option in allowed:
        # True equals 1 in Python, but is no number in JSON.
        if option == cleaned and isinstance(option, bool) == isinstance(value, bool):
            return option
    # Printing a list or an object could nest too deeply.
    given = "a list or object" if isinstance(value, list | dict) else json.dumps(value, default=str)[:40]
    raise BadField(f"{path}{name} must be {' or '.join(map(json.dumps, allowed))}, not {given}.")
