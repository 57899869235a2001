"""Whether a name or a title is fit for strangers to see.

The words, and the letters of other scripts that look Latin, come from glin-profanity. Its own matching is for
sentences, and a name often has no spaces. A short word is refused only where it stands apart, so that Hassan
and Cockburn pass. A long one is refused anywhere.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from accounts import word_lists as lists

LANGUAGES = ("english", "spanish", "hindi")
# A word of this many letters is seldom part of another by chance.
LONG = 6
# What may stand for a letter. Any letter may also be repeated.
LOOK_ALIKES = {
    "a": "[a4@*]+",
    "b": "[b8]+",
    "c": "[c(]+",
    "e": "[e3€*]+",
    "g": "[g69]+",
    "i": "(?:[i1!|*]+|l)",
    "l": "[l1|]+",
    "m": "(?:m+|rn)",
    "o": "[o0*]+",
    "s": "[s5$]+",
    "t": "[t7+]+",
    "u": "[uv*]+",
    "w": "(?:w+|vv)",
}
# White capitals on black circles and squares, which Unicode does not count as letters.
_BOXED = {first + place: ord("a") + place for first in map(ord, "🅐🅰") for place in range(26)}
_SYMBOLS = "@*(€!|$+🖕"
# `\w` leaves out the vowel signs of Hindi and Bengali.
_LETTER = r"(?:[^\W\d]|[\u0900-\u0963\u0980-\u09e3])"
_BEFORE_A_CAPITAL = re.compile("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_CAPITAL_I = re.compile("(?<=[a-z])I|(?<=[A-Z])I(?=[a-z])")
_NOT_IN_A_NUMBER = r"(?!(?<=\d)\d)"
_START, _END = rf"(?<!{_LETTER})", rf"(?!{_LETTER})"


@lru_cache(maxsize=8192)
def passes(text: str) -> bool:
    """Check the text's length first, since the time grows with its square."""
    refused, innocent = _patterns()
    # A capital may begin a word, as in BigCat. A capital I may stand for an l.
    readings = text, _BEFORE_A_CAPITAL.sub(" ", text), _CAPITAL_I.sub("l", text)
    for reading in set(map(_plain, set(readings))):
        for found in refused.finditer(innocent.sub("innocent", reading)):
            # A number alone, such as 455, is no word.
            if re.search(f"{_LETTER}|🖕", found[1]):
                return False
    return True


def _plain(text: str) -> str:
    """In small letters without accents, with one space for whatever stands between them."""
    # Offline play imports this module, and has no such library.
    from glin_profanity import normalize_unicode

    # The first pass may uncover a letter of another script, under its accent.
    text = normalize_unicode(normalize_unicode(text.translate(_BOXED)))
    kept = (
        each if unicodedata.category(each)[0] in "LMN" or each in _SYMBOLS else " "
        for each in text.casefold()
    )
    return " ".join("".join(kept).split())


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """What finds each refused word, even those that overlap, and what finds the innocent ones."""
    from glin_profanity.data.dictionary import dictionary

    listed = [word for language in LANGUAGES for word in dictionary.get_words(language)]
    words = _letters([*listed, *lists.ADDED]) - _letters([*lists.ALLOWED, *lists.ALSO_NAMES])
    inside = {word for word in words if len(word) >= LONG} - _letters(lists.WHOLE_WORDS)
    inside |= _letters(lists.INSIDE_WORDS)
    rude_before, rude_after = "|".join(lists.RUDE_BEFORE), "|".join(lists.RUDE_AFTER)
    before, after = "|".join([rude_before, *lists.BEFORE]), "|".join([rude_after, *lists.AFTER])
    names = _any_of(lists.ALSO_NAMES, " ?")
    ways = [
        _any_of(inside, ""),
        _START + _any_of(lists.INSIDE_WORDS, " ?"),
        f"{_START}(?:{before}){{0,3}}{_any_of(words, ' ?')}s?(?:{after}){{0,3}}{_END}",
        f"{_START}(?:(?:{rude_before}) ?)+{names}s?(?:{after})?{_END}",
        f"{_START}{names} ?(?:{rude_after})s?{_END}",
    ]
    innocent = "|".join(map(_plain, lists.INNOCENT))
    return re.compile(f"(?=({'|'.join(ways)}){_NOT_IN_A_NUMBER})"), re.compile(f"(?:{innocent})s?{_END}")


def _letters(words: Iterable[str]) -> set[str]:
    return {_plain(word).replace(" ", "") for word in words}


def _any_of(words: Iterable[str], gap: str) -> str:
    """A pattern for these words, in which each letter may be a look-alike, and may be repeated."""
    spelled = (
        gap.join(LOOK_ALIKES.get(letter) or f"{re.escape(letter)}+" for letter in word)
        for word in sorted(words, key=lambda word: (-len(word), word))
    )
    return f"(?:{'|'.join(spelled)})"
