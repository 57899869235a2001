"""Names that people type, for a seat, a room or a tournament: what they may be, and telling them apart."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.names import key
from core.refusals import Malformed

NAME_LENGTH = 20
# Of a room or a tournament.
TITLE_LENGTH = 50

# Letters that draw nothing: fillers, the blank of Braille, and the selectors of a glyph's variant.
_BLANKS = {"\u034f", "\u115f", "\u1160", "\u2800", *map(chr, range(0xFE00, 0xFE10))}
# Cyrillic and Greek letters that look Latin in one of their cases, Arabic ones that look Urdu, and quotes.
_LOOK_ALIKES = str.maketrans(
    "авеһніјкморԛѕтсухԝԁ" "αβεζηικμνορτυχ" "ıكيىه’‘`",
    "abehhijkmopqstcyxwd" "abezhikmnoptyx" "iکییہ'''",
)  # fmt: skip


def plain_text(name: str) -> None:
    """Any script is allowed, but no characters that break a line or change the direction of the text."""
    if any(
        unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(letter) in ("LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI")
        for letter in name
    ):
        raise ValidationError(_("A name cannot hold control characters."))


def clean(typed: str | None, longest: int = NAME_LENGTH) -> str:
    """The name without its stray spaces, or "" if nothing of it would show. Raises Malformed."""
    name = unicodedata.normalize("NFC", " ".join((typed or "").split()))
    if len(name) > longest:
        detail = _("A name can have up to %(count)d characters.") % {"count": longest}
        raise Malformed(detail, field="name")
    try:
        plain_text(name)
    except ValidationError as error:
        raise Malformed(error.messages[0], field="name") from None
    return name if visible(name) else ""


def title(typed: str | None) -> str:
    """The name of a room or a tournament. Raises Malformed."""
    if not (name := clean(typed, TITLE_LENGTH)):
        raise Malformed(_("Please type a name."), field="name")
    return name


def visible(name: str) -> str:
    """In ordinary letters, less whatever takes no room on the page."""
    letters = unicodedata.normalize("NFKC", name)
    return "".join(
        letter for letter in letters if unicodedata.category(letter)[0] not in "CZ" and letter not in _BLANKS
    )


@lru_cache(maxsize=4096)
def likeness(name: str) -> str:
    """The same text for names that look the same, whatever their letter case, spacing or script of digits."""
    letters = visible(name).casefold().translate(_LOOK_ALIKES)
    return key("".join(str(unicodedata.digit(letter, letter)) for letter in letters))


def told_apart(names: Sequence[str]) -> list[str]:
    """The names in order, with a number after each that looks like an earlier one: Sam, Sam 2, Sam 3.

    No name depends on those after it, so someone who comes later renames nobody. Names that already differ
    stay as they are, and a numbered name fits in NAME_LENGTH.
    """
    given: dict[str, str] = {}
    for name in names:
        free, numbers = name, count(2)
        while likeness(free) in given:
            free = ending_in(name, f" {next(numbers)}")
        given[likeness(free)] = free
    return list(given.values())


def ending_in(name: str, suffix: str) -> str:
    """The name and the suffix in NAME_LENGTH. A long name is cut, but not inside a letter or a conjunct."""
    end = NAME_LENGTH - len(suffix)
    while 0 < end < len(name) and _are_joined(name[end - 1], name[end]):
        end -= 1
    return name[:end].rstrip() + suffix


def _are_joined(before: str, after: str) -> bool:
    is_virama = unicodedata.combining(before) == 9
    return is_virama or unicodedata.category(after)[0] == "M" or "\u200d" in (before, after)
