"""What a name may be that someone types for a seat."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

NAME_LENGTH = 20


def plain_text(name: str) -> None:
    """Any script is allowed, but no characters that break a line or change the direction of the text."""
    if any(
        unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(letter) in ("LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI")
        for letter in name
    ):
        raise ValidationError(_("A name cannot hold control characters."))
