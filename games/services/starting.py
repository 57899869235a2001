"""The one way to start a game."""

import secrets
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Malformed
from games.engine import dice
from games.models import DiceSequence, Seat
from games.services import auto_roll, gate, in_play, openings
from games.services.loading import LoadedGame, load
from games.services.setups import Setup


def new_dice(seed: bytes | None = None, reveal_at: datetime | None = None) -> DiceSequence:
    seed = seed or secrets.token_bytes(dice.SEED_BYTES)
    return DiceSequence.objects.create(seed=seed.hex(), commitment=dice.commitment(seed), reveal_at=reveal_at)


@transaction.atomic
def start(setup: Setup) -> LoadedGame:
    if setup.starts_between_dice:
        raise Malformed(_("A game cannot start between two dice."))
    loaded = openings.unsaved(setup)
    if not setup.on_one_device:
        loaded.game.dice = setup.shared_dice or new_dice(openings.seed_for(setup))
    gate.schedule(loaded, timezone.now())
    loaded.game.save(force_insert=True)
    Seat.objects.bulk_create(loaded.seats)
    in_play.announce(loaded, loaded.waits_for)
    # As if just read, so that a change to it is compared with the row that was saved.
    loaded = LoadedGame(loaded.game, loaded.seats, loaded.state)
    if loaded.game.is_slow and loaded.seat_in_turn.has_person:
        auto_roll.roll_ahead(loaded)
        gate.store(loaded)
        return load(loaded.game.id)
    return loaded


@transaction.atomic
def start_once(user: User, setup: Setup) -> LoadedGame:
    """Like `start`, but a form that is sent twice finds the game that it made, if nobody has played in it."""
    User.objects.lock(user.pk)
    newest = Seat.objects.filter(user=user).order_by("-id").values_list("game_id", flat=True).first()
    is_alike = newest and _description(found := load(newest)) == _description(openings.unsaved(setup))
    # A first roll that has no move is not shown, so only the seed tells which one was asked for.
    if is_alike and (
        not found.game.dice or openings.gives_first_roll(bytes.fromhex(found.game.dice.seed), setup)
    ):
        return found
    return start(setup)


def _description(loaded: LoadedGame) -> object:
    seats = [(seat.user_id, seat.name, seat.level) for seat in loaded.seats]
    return loaded.game.origin_key, loaded.game.version, loaded.state, loaded.game.die, seats
