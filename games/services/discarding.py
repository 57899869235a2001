"""Deleting games a few at a time, so that a long history never holds SQLite's one write lock for long."""

import time
from collections.abc import Collection

from django.db import transaction

from core import task_queue
from games.models import DiceSequence, Discarded, Game

BATCH = 10
# After each batch, the moves that waited for the lock get it. SQLite has them try again every 0.1 s.
REST_SECONDS = 0.25
BATCHES_A_TASK = 4


def discard(game_ids: Collection[str]) -> None:
    """Delete one batch of these games now, and have a task delete the rest."""
    ids = list(game_ids)
    _delete(ids[:BATCH])
    if Discarded.objects.bulk_create(
        [Discarded(game_id=each) for each in ids[BATCH:]], ignore_conflicts=True
    ):
        task_queue.after_commit("games.tasks.delete_discarded", queue=task_queue.SLOW)


def delete_some() -> bool:
    """Delete discarded games for about a second, and say whether there may be more."""
    for _batch in range(BATCHES_A_TASK):
        if not (ids := list(Discarded.objects.values_list("game_id", flat=True)[:BATCH])):
            return False
        _delete(ids)
        time.sleep(REST_SECONDS)
    return True


@transaction.atomic
def _delete(game_ids: list[str]) -> None:
    # The lock keeps a computer's turn from adding a step to a game that is half deleted.
    games = Game.objects.filter(id__in=game_ids)
    dice_ids = list(games.order_by("id").select_for_update().values_list("dice_id", flat=True))
    games.delete()
    # Shared dice stay for as long as any app's row points at them.
    unused = {field.name: None for field in DiceSequence._meta.get_fields() if not field.concrete}
    DiceSequence.objects.filter(id__in=dice_ids, **unused).delete()
