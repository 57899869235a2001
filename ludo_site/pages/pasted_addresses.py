"""The page that was meant by an address which a chat app, or a person, has changed. Nothing is looked up."""

import re

from django.urls import is_valid_path

from core.codes import code_in, plain

# These are for programs and staff, who get exactly what they ask for.
EXACT = ("/api/v1/", "/admin/", "/static/")


def meant_by(path: str) -> str | None:
    """For a path that is no page's: a page's without the text that follows it, or in small letters."""
    # No chat app sends a NUL, or bytes that are not text.
    if not re.fullmatch("/[^\0\ufffd]*", path):
        return None
    path = plain(path)
    # A space may be inside a code, or begin the rest of the sentence.
    for spaced in (path.replace(" ", "-"), path):
        bare = re.split(r"[^\w/.-]", spaced)[0].rstrip("/._-")
        for each in (f"{bare}/", bare, f"{bare.lower()}/", bare.lower()):
            if not each.startswith(EXACT) and is_valid_path(each):
                return each
    return None


def with_clean_code(path: str, code: str) -> str:
    """For the path of a page that has a code."""
    return path.replace(f"/{code}/", f"/{code_in(code) or code}/", 1)
