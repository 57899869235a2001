"""Reading JSON that someone brings. The engine uses only the standard library."""

import json
from collections.abc import Collection
from typing import Any


class BadField(ValueError):
    """The JSON is malformed, or a field is missing or has a value that it cannot have."""


def parse(content: bytes, what: str) -> object:
    """The JSON in a `file` or a `line`. `json` itself reads UTF-8, UTF-16, UTF-32 and a BOM."""
    if not content.strip():
        raise BadField(f"The {what} is empty.")
    try:
        return json.loads(content, object_pairs_hook=_without_doubled_keys)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadField(f"The {what} is not JSON: {error.msg}: {place}.") from None
    except UnicodeDecodeError as error:
        raise BadField(f"The {what} is not text at byte {error.start}. Save it as UTF-8.") from None
    except BadField:
        raise
    except (RecursionError, ValueError):
        raise BadField(f"The {what} is nested too deeply, or holds an enormous number.") from None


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


def _without_doubled_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise BadField(f"The field {json.dumps(name[:40])} is given twice.")
        fields[name] = value
    return fields
