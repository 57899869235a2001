"""Stores a record that someone brings, as a finished game on one device."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core import limits, rows
from core.refusals import Malformed, RateLimited
from games.engine import verify
from games.engine.house import is_extended
from games.engine.record import BadRecord, Record, replay, steps_by_roll
from games.engine.state import to_text
from games.models import Ending, Mover, Seat
from games.services import changes, openings, setups
from games.services.loading import LoadedGame, load
from offline import origins
from offline.models import Upload

DAY = timedelta(days=1)


def sent_before(user: User, key: str) -> LoadedGame | None:
    found = _uploads_of(user).filter(key=key).first() if key else None
    return load(found.game_id) if found else None


def read(content: bytes) -> Record:
    """The record of a finished game that follows its rules. Raises Malformed, with the first fault."""
    try:
        record = verify.read(content)
        most = limits.EXTENDED_RECORD_STEPS if is_extended(record.rules) else limits.RECORD_STEPS
        if len(record.steps) > most:
            raise Malformed(_("A record can have up to %(count)d steps.") % {"count": most}, "too_long")
        verify.check(record)
    except BadRecord as fault:
        raise Malformed(_("That is not a valid record. %(fault)s") % {"fault": fault}, "bad_record") from None
    if not record.ending:
        raise Malformed(_("A game can be reviewed once it is over."), "still_playing")
    return record


def store(
    user: User,
    record: Record,
    key: str = "",
    names: Sequence[str] = (),
    computers: Collection[int] = (),
    level: str = "standard",
    left: Mapping[int, int] | None = None,
) -> tuple[LoadedGame, bool]:
    """The game, and whether it is new. `record` comes from `read`. Raises a Refusal.

    `left` has each seat whose person left, with the number of the step from which a computer played it.
    """
    setup = setups.local(user, record.rules, len(record.colours), record.tokens, names, computers, level)
    loaded = openings.unsaved(replace(setup, origin=origins.FROM_A_RECORD, start=record.start))
    _play_through(loaded, record, left or {})
    with transaction.atomic():
        User.objects.lock_active(user)
        if found := sent_before(user, key):
            return found, False
        _check_daily_limit(user)
        loaded.game.save(force_insert=True)
        Seat.objects.bulk_create(loaded.seats)
        rows.insert(loaded.new_steps)
        Upload.objects.create(game=loaded.game, key=key)
    return loaded, True


def _uploads_of(user: User) -> QuerySet[Upload]:
    return Upload.objects.filter(game__seats__user=user).distinct()


def _check_daily_limit(user: User) -> None:
    now = timezone.now()
    recent = _uploads_of(user).filter(game__created_at__gt=now - DAY)
    times = sorted(recent.values_list("game__created_at", "game_id"))
    if settings.LUDO_RATE_LIMITS and len(times) >= limits.RECORDS_A_DAY:
        detail = _("You can send up to %(count)d games a day. Please send this one tomorrow.")
        wait = times[-limits.RECORDS_A_DAY][0] + DAY - now
        raise RateLimited(detail % {"count": limits.RECORDS_A_DAY}, retry_after=int(wait.total_seconds()) + 1)


def _play_through(loaded: LoadedGame, record: Record, left: Mapping[int, int]) -> None:
    game = loaded.game
    for index in left:
        if loaded.seats[index].has_person and loaded.goes_on_without_one:
            changes.give_up(loaded, index, Ending.RESIGNED)
    rolls = verify.seeded_rolls(record, bytes.fromhex(record.seed)) if record.seed else None
    for outcome in replay(record, rolls):
        seat = loaded.seat_in_turn
        is_computers = seat.computer or (seat.left and game.rolls >= left[seat.index])
        changes.settle(loaded, outcome, Mover.COMPUTER if is_computers else Mover.PERSON)
    if record.ending in (Ending.RESIGNED, Ending.FORFEIT):
        changes.end(loaded, Ending(record.ending), _who_gave_up(loaded, record))
    elif not game.ending:
        changes.end(loaded, Ending(str(record.ending)))
    game.version, game.position, game.played_at = 1, to_text(loaded.state), game.finished_at


def _who_gave_up(loaded: LoadedGame, record: Record) -> int:
    """A record says so only for two seats. On one device, it is the person in turn or the only person."""
    if len(loaded.seats) == 2:
        return 0 if record.winner else 1
    people = [seat.index for seat in loaded.people_playing or loaded.seats if not seat.left]
    # With no seed, a roll that stops between two dice is replayed as if it were over.
    unfinished = [last[0].seat for last in list(steps_by_roll(record))[-1:] if len(last) < record.rules.dice]
    return next(seat for seat in (*unfinished, loaded.state.turn, *people) if seat in people)
