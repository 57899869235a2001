"""Finding players for staff."""

from accounts import names, pasted
from accounts.models import Sanction, User


def ever_named(name: str) -> list[int]:
    """The ids of the players who have this name, or had it until staff reset it."""
    name = pasted.clean(name)
    former = Sanction.objects.filter(former_key=names.key(name), former_name__iexact=name)
    present = User.objects.named(name)
    return [*former.values_list("user_id", flat=True), *([present.pk] if present else [])] if name else []
