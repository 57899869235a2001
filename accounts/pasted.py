"""Names and emails as people paste them."""

import re
import unicodedata
from typing import Any

from django import forms

# As a mail program, a link or a sentence writes an address.
_WRAPPED_EMAIL = re.compile(r"(?:[^<>@]*<)?(?:mailto:)?([^\s<>]+@[^\s<>]+?)>?[.,;]?", re.IGNORECASE)


def clean(typed: str) -> str:
    """The name or email alone, without the spaces and invisible marks that came with it."""
    text = "".join(letter for letter in typed if unicodedata.category(letter) != "Cf").strip()
    # The pattern would be slow on a long text, which is no address anyway.
    email = _WRAPPED_EMAIL.fullmatch(text) if len(text) <= 400 else None
    return email[1] if email else text


class Input(forms.TextInput):
    """A plain text box, since a browser would refuse or cut short what `clean` can read."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return clean(data.get(name) or "")
