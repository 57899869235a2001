"""What entrants are called, so that no two in a tournament look the same."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.translation import gettext as _

from accounts.models import User
from games.typed_names import told_apart
from lobby.services import nicknames
from tournaments.models import Entrant, Tournament


def choose(tournament: Tournament, user: User, typed: str | None) -> str:
    """The name to store for a guest. It has its number already, and so keeps it when a namesake goes."""
    if not (name := nicknames.choose(user, typed)):
        return ""
    own = tournament.entrants.filter(user=user).values_list("pk", flat=True).first()
    others = [taken for pk, taken in names_in(tournament).items() if pk != own]
    return told_apart([*others, name])[-1]


def names_in(tournament: Tournament) -> dict[int, str]:
    return names_of(list(tournament.entrants.select_related("user").order_by("id")))


def names_of(entrants: Sequence[Entrant]) -> dict[int, str]:
    """For all of a tournament's entrants, in the order in which they joined.

    An account never gets a number, even if it came after a guest of its name.
    """
    accounts = {each.pk: each.user.username for each in entrants if each.user and not each.user.is_guest}
    others = {
        each.pk: (each.name or each.user.username) if each.user else _("Anonymous")
        for each in entrants
        if each.pk not in accounts
    }
    numbered = _told_apart((*accounts.values(), *others.values()))[len(accounts) :]
    return accounts | dict(zip(others, numbered, strict=True))


# Every open page asks about the same names.
_told_apart = lru_cache(maxsize=64)(told_apart)
