"""What a name may be, and when two names are too alike to tell apart."""

import re

from django.core.exceptions import ValidationError
from django.db.models import Func, Value
from django.db.models.functions import Lower, Replace
from django.utils.translation import gettext as _

SHORTEST, LONGEST = 3, 20
# Applied in this order to the lower-case name. A capital I looks like an l, and letter case is ignored,
# so i and l are one letter. A change here needs a migration.
LOOK_ALIKES = [("i", "l"), ("1", "l"), ("0", "o"), ("rn", "m"), ("vv", "w"), ("-", "_")]
RESERVED = [
    *("admin", "administrator", "moderator", "mod", "staff", "support", "system", "root", "official"),
    *("ludo", "computer", "easy", "standard", "master", "guest", "player", "anonymous", "you"),
    *("blue", "red", "gold", "green", "violet", "orange"),
]
# The site makes names of its own from these words, a hyphen and a number.
GENERATED = ["guest", "player", "staff"]
# With an account's id, it is what strangers see of a name that is hidden. Nobody can take such a name.
HIDDEN = "Player_"


def key(name: str) -> str:
    """The same text for every name that looks like this one."""
    name = name.lower()
    for letters, like in LOOK_ALIKES:
        name = name.replace(letters, like)
    return name


def key_in_database(column: str) -> Func:
    """`key`, as the database works it out."""
    expression: Func = Lower(column)
    for letters, like in LOOK_ALIKES:
        expression = Replace(expression, Value(letters), Value(like))
    return expression


def validate_shape(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]*", name):
        raise ValidationError(
            _("Use only the letters A to Z, digits, - and _, and start with a letter or a digit."), "letters"
        )
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(_("A name has 3 to 20 characters."), "length")


def validate_unreserved(name: str) -> None:
    if key(name).replace("_", "") in map(key, RESERVED) or any(
        re.fullmatch(rf"{key(word)}_[\dlo]+", key(name)) for word in GENERATED
    ):
        raise ValidationError(_("That name is reserved for the site's own use."), "reserved")
