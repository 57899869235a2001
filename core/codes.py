"""The codes in the links of tables, rooms and tournaments, and finding them in what people paste."""

import re
import secrets
import unicodedata
from urllib.parse import unquote

# None that is easily taken for another.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
LENGTH = 8
# A table that began as an invitation has a game's kind of id.
_LONGEST = 12
_CODE = re.compile(f"[{LETTERS}]{{{LENGTH}}}|[{LETTERS}1]{{{_LONGEST}}}")
_LONGEST_TEXT = 4000


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _place in range(LENGTH))


def plain(text: str) -> str:
    """In ordinary letters and the digits 0 to 9, without the unseen marks that chat apps add."""
    letters = unicodedata.normalize("NFKC", text)
    return "".join(
        str(unicodedata.digit(each, each)) for each in letters if unicodedata.category(each) != "Cf"
    )


def codes_in(text: str) -> list[str]:
    """All that could be a code, in any case, spacing or script of digits. The likeliest comes first.

    Words such as "Saturday" could be one, so only looking them up can tell.
    """
    # A link may have been wrapped in another.
    words = re.findall(r"(/?)([A-Za-z0-9]+)", plain(unquote(text[:_LONGEST_TEXT])))
    found = []
    for start, (slash, _word) in enumerate(words):
        parts: list[str] = []
        for _slash, word in words[start : start + _LONGEST]:
            parts.append(word)
            typed = "".join(parts)
            if _CODE.fullmatch(typed.lower()):
                signs = (
                    len(parts) == len(words),
                    len(parts) == 1 and bool(slash),
                    len(parts) == 1 or {*map(len, parts)} == {4},
                    len(typed) == LENGTH,
                    not typed.isalpha(),
                    typed.isupper(),
                )
                found.append((signs, typed.lower()))
    found.sort(key=lambda each: each[0], reverse=True)
    return list(dict.fromkeys(code for _signs, code in found))


def code_in(typed: str) -> str:
    """The likeliest code in the text. With none, its letters and digits, which then find nothing."""
    return next(iter(codes_in(typed)), "") or re.sub("[^a-z0-9]", "", plain(typed).lower())[:40]
