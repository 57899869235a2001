"""Lists and numbers as the reader writes them. Templates get these as filters with `{% load wording %}`."""

from collections.abc import Iterable

from django.template.defaultfilters import floatformat
from django.utils.translation import get_language

_OWN_MARKS = {"ur": {", ": "، ", "; ": "؛ "}}


def listed(items: Iterable[object], mark: str = ", ") -> str:
    """The items, with the comma or semicolon of the reader's language between them."""
    return _OWN_MARKS.get(get_language(), {}).get(mark, mark).join(map(str, items))


def rounded(number: float, places: int = 0) -> str:
    """The number to so many decimal places. What rounds to zero has no minus sign."""
    return floatformat(number, places).replace("-", "−")


def signed(number: float, places: int = 0) -> str:
    """A gain or a loss, such as "+3" or "−0.4". What rounds to zero has no sign."""
    text = rounded(number, places)
    return f"+{text}" if number > 0 and text != rounded(0, places) else text
