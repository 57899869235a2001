"""What a message may hold, and finding the links in it."""

import re
import unicodedata
from collections.abc import Iterator
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from core.refusals import Malformed
from games.typed_names import visible

LONGEST = 500

# A link ends at a space, a mark that changes the direction of text, or a stop or comma of another script.
_LINK = re.compile(
    r"(?<![a-zA-Z0-9])(?ai:https?)://[^\s<>\"\\\u200b\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069।۔،؟。，]+"
)
_CLOSING = {")": "(", "]": "[", "}": "{"}
_check_link = URLValidator(["http", "https"])


def clean(typed: str) -> str:
    """The text with one kind of line break, and no space at its ends. Raises Malformed."""
    text = "\n".join(typed.splitlines()).strip()
    if len(text) > LONGEST:
        detail = _("A message can have up to %(count)d characters.") % {"count": LONGEST}
        raise Malformed(detail, field="text")
    categories = {unicodedata.category(letter) for letter in text if letter not in "\n\t"}
    if categories & {"Cc", "Cs"}:
        raise Malformed(_("A message cannot hold control characters."), field="text")
    # An emoji that is newer than this Python is unassigned.
    if not visible(text) and "Cn" not in categories:
        raise Malformed(_("Please type a message."), field="text")
    return text


def pieces(text: str) -> Iterator[tuple[str, bool]]:
    """The whole text in order, with whether each piece is a link.

    Django's `urlize` would link bare domains and mail addresses too, and it rewrites a link's query.
    """
    done = 0
    for found in _LINK.finditer(text):
        link = _without_punctuation(found[0])
        if _is_link(link):
            yield text[done : found.start()], False
            yield link, True
            done = found.start() + len(link)
    yield text[done:], False


def _without_punctuation(link: str) -> str:
    while link[-1] in ".,:;!?'*”’»…" or (
        link[-1] in _CLOSING and link.count(link[-1]) > link.count(_CLOSING[link[-1]])
    ):
        link = link[:-1]
    return link


def _is_link(link: str) -> bool:
    """A name before an @ would pass for the link's host."""
    try:
        _check_link(link)
    except ValidationError:
        return False
    return "@" not in urlsplit(link).netloc
