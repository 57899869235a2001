"""The codes in the links of tables, leagues and tournaments."""

import secrets
import unicodedata

# None that is easily taken for another.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _place in range(8))


def code_in(typed: str) -> str:
    """A code as people type it, in any case, spacing or script of digits, or from a whole link."""
    last_part = unicodedata.normalize("NFKC", typed).partition("?")[0].strip().rstrip("/").rpartition("/")[2]
    letters = (str(unicodedata.digit(letter, letter)) for letter in last_part.lower())
    return "".join(letter for letter in letters if letter.isalnum())[:40]
