"""Reviews of finished games, worked out once on a queue and then stored."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from core import computing, notices, task_queue
from core.refusals import Conflict
from games.computers import review
from games.engine.record import Record
from games.engine.state import Dice
from games.engine.verify import seeded_rolls
from games.services.loading import LoadedGame, load
from games.terms import Mover
from study.models import Review

# Whoever waits for a review keeps asking, and that re-queues one whose task was lost.
RETRY = timedelta(seconds=15)
# After this long with nobody asking, a review gives way to those that someone still waits for.
GIVEN_UP = 2 * RETRY


def stored(loaded: LoadedGame) -> dict[str, Any] | None:
    """The review, if it is ready. Raises Conflict before the game is over."""
    if not loaded.game.ending:
        raise Conflict(_("A game can be reviewed once it is over."), "still_playing")
    found = Review.objects.filter(game=loaded.game).first()
    return found.data if found else None


def ask(loaded: LoadedGame, check_limit: Callable[[], None]) -> dict[str, Any] | None:
    """Like `stored`, and queues a review that is not ready, unless `check_limit` refuses."""
    data, now = stored(loaded), timezone.now()
    if data is None and not Review.objects.filter(game=loaded.game, queued_at__gt=now - RETRY).exists():
        check_limit()
        Review.objects.update_or_create(game=loaded.game, defaults={"queued_at": now})
        task_queue.after_commit("study.tasks.review", loaded.game.id, queue=task_queue.REVIEWS)
    return data


def is_given_up(game_id: str) -> bool:
    return Review.objects.filter(
        game=game_id, data__isnull=True, queued_at__lt=timezone.now() - GIVEN_UP
    ).exists()


def work_out(game_id: str) -> dict[str, Any]:
    """The review of a finished game: the stored one, or else a new one, which is slow."""
    loaded = load(game_id)
    if data := stored(loaded):
        return data
    known, _created = Review.objects.get_or_create(game=loaded.game)
    version = known.weights_version or review.WEIGHTS_VERSION
    record = loaded.record()
    data = computing.run(review.review, record, _ungraded(loaded), version, _dice(record))
    # If `skill` has named other weights meanwhile, this one is not stored.
    fitting = Review.objects.filter(Q(weights_version=None) | Q(weights_version=version), game=game_id)
    if fitting.update(data=data, weights_version=version):
        notices.announce(f"review:{game_id}")
    return data


def skill(game_id: str, seat: int, weights_version: int) -> dict[str, Any]:
    """A seat's accuracy, from the review or else for a fraction of its work. Both use these weights."""
    loaded = load(game_id)
    Review.objects.get_or_create(game_id=game_id, defaults={"weights_version": weights_version})
    by_other_weights = Review.objects.filter(game=game_id).exclude(weights_version=weights_version)
    by_other_weights.update(weights_version=weights_version, data=None)
    if data := stored(loaded):
        return data["seats"][seat]
    record = loaded.record()
    return computing.run(review.skill, record, seat, _ungraded(loaded), weights_version, _dice(record))


def _dice(record: Record) -> list[Dice] | None:
    """A roll's second die has no step if the game stopped before it, so only the seed can tell it."""
    if record.seed and record.rules.dice > 1:
        return list(seeded_rolls(record, bytes.fromhex(record.seed)))
    return None


def _ungraded(loaded: LoadedGame) -> set[int]:
    steps = loaded.steps().filter(seat__in=[seat.index for seat in loaded.seats if not seat.computer])
    return {step.number for step in steps if step.mover in (Mover.CLOCK, Mover.COMPUTER)}
