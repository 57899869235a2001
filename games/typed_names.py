"""What a name may be that someone types: for a seat, a league or a tournament."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from core.refusals import Malformed

NAME_LENGTH = 20
# Of a league or a tournament.
TITLE_LENGTH = 50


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
    """The name of a league or a tournament. Raises Malformed."""
    if not (name := clean(typed, TITLE_LENGTH)):
        raise Malformed(_("Please type a name."), field="name")
    return name


def visible(name: str) -> str:
    """In ordinary letters, less whatever takes no room on the page."""
    letters = unicodedata.normalize("NFKC", name)
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] not in "CZ")
