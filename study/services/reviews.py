"""Reviews of finished games, worked out once on the slow queue and then stored."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from core import task_queue
from core.refusals import Conflict
from games.computers import master, review
from games.services.loading import LoadedGame, load
from study.models import Review

# Whoever waits for a review keeps asking, and that re-queues one whose task was lost.
RETRY = timedelta(seconds=15)


def stored(loaded: LoadedGame) -> dict[str, Any] | None:
    """The review, if it is ready. Raises Conflict before the game is over, and for house rules."""
    if not loaded.game.ending:
        raise Conflict(_("A game can be reviewed once it is over."), "still_playing")
    if not master.covers(loaded.state.rules):
        raise Conflict(_("The master does not know house rules, so this game has no review."), "not_covered")
    return Review.objects.filter(game=loaded.game).values_list("data", flat=True).first()


def ask(loaded: LoadedGame, check_limit: Callable[[], None]) -> dict[str, Any] | None:
    """Like `stored`, and queues a review that is not ready, unless `check_limit` refuses."""
    data, now = stored(loaded), timezone.now()
    if data is None and not Review.objects.filter(game=loaded.game, queued_at__gt=now - RETRY).exists():
        check_limit()
        Review.objects.update_or_create(game=loaded.game, defaults={"queued_at": now})
        task_queue.after_commit("study.tasks.review", loaded.game.id, queue=task_queue.SLOW)
    return data


def work_out(game_id: str, weights_version: int | None = None) -> dict[str, Any]:
    """The review of a finished game: the stored one if its version fits, or else a new one, which is slow."""
    known = Review.objects.filter(game_id=game_id, data__isnull=False).first()
    if known and known.data and weights_version in (None, known.weights_version):
        return known.data
    loaded = load(game_id)
    version = weights_version or review.WEIGHTS_VERSION
    ungraded = [
        step.number for step in loaded.steps() if not step.is_by_its_player(loaded.seats[step.seat].computer)
    ]
    data = review.review(loaded.record(), ungraded, version)
    Review.objects.update_or_create(game=loaded.game, defaults={"data": data, "weights_version": version})
    return data
