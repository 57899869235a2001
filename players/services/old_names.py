"""Names that were taken before they were screened, or before a word was added to the lists.

Such a name is reset, as a moderator would reset it. So no page has to hide it, and it still signs in.
"""

from django.db import transaction

from accounts import screening
from accounts.models import Sanction, User
from players.services import moderation

BATCH = 2000


def screen(after: int = 0) -> int | None:
    """Check a batch of the accounts after this id. Gives the id to go on from, unless that was all."""
    accounts = User.objects.filter(is_guest=False, is_staff=False, pk__gt=after).order_by("pk")
    batch = list(accounts.values_list("pk", "username")[:BATCH])
    for user_id, name in batch:
        if not screening.passes(name):
            _reset(user_id, name)
    return batch[-1][0] if len(batch) == BATCH else None


@transaction.atomic
def _reset(user_id: int, name: str) -> None:
    for player in User.objects.lock(user_id):
        resets = player.sanctions.filter(kind=Sanction.Kind.RENAME)
        # A name that a moderator has given back stays.
        is_settled = resets.filter(former_name=name).exists() or resets.filter(ended_at=None).exists()
        if player.username == name and not is_settled:
            moderation.apply(player, Sanction.Kind.RENAME, reason="")
