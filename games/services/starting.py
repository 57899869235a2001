"""The one way to start a game."""

import secrets
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.colours import colours_for
from games.computers.levels import current_version
from games.engine import dice
from games.engine.house import to_stored
from games.engine.state import opening, to_text
from games.engine.turns import choices
from games.models import DiceSequence, Game, Seat
from games.services import gate, in_play
from games.services.loading import LoadedGame, load
from games.services.setups import Computer, Setup


def new_dice(seed: bytes | None = None, reveal_at: datetime | None = None) -> DiceSequence:
    seed = seed or secrets.token_bytes(dice.SEED_BYTES)
    return DiceSequence.objects.create(seed=seed.hex(), commitment=dice.commitment(seed), reveal_at=reveal_at)


@transaction.atomic
def start(setup: Setup) -> LoadedGame:
    loaded = _unsaved(setup)
    if not setup.on_one_device:
        loaded.game.dice = setup.shared_dice or new_dice(_seed_for(setup))
    gate.schedule(loaded, timezone.now())
    loaded.game.save(force_insert=True)
    Seat.objects.bulk_create(loaded.seats)
    in_play.announce(loaded, loaded.waits_for)
    # As if just read, so that a change to it is compared with the row that was saved.
    return LoadedGame(loaded.game, loaded.seats, loaded.state)


@transaction.atomic
def start_once(user: User, setup: Setup) -> LoadedGame:
    """Like `start`, but a form that is sent twice finds the game that it made, if nobody has played in it."""
    User.objects.lock(user.pk)
    newest = Seat.objects.filter(user=user).order_by("-id").values_list("game_id", flat=True).first()
    is_alike = newest and _description(found := load(newest)) == _description(_unsaved(setup))
    # A first die that has no move is not shown, so only the seed tells which one was asked for.
    if is_alike and (not found.game.dice or _gives_first_die(bytes.fromhex(found.game.dice.seed), setup)):
        return found
    return start(setup)


def _seed_for(setup: Setup) -> bytes:
    """A random seed among those that give the first die. The record then verifies like any other."""
    while True:
        seed = secrets.token_bytes(dice.SEED_BYTES)
        if _gives_first_die(seed, setup):
            return seed


def _gives_first_die(seed: bytes, setup: Setup) -> bool:
    seat = setup.start.turn if setup.start else 0
    return setup.first_die in (None, dice.next_die(setup.rules, seed, seat, rolls=0, seat_rolls=0))


def _unsaved(setup: Setup) -> LoadedGame:
    state = setup.start or opening(setup.rules, len(setup.seats), setup.tokens)
    game = Game(
        origin_key=setup.origin.key,
        **to_stored(setup.rules, setup.tokens),
        position=to_text(state),
        start=to_text(state) if setup.start else "",
        take_back=setup.take_back,
        turn_seconds=setup.turn_seconds,
        rated=setup.rated,
        private_until=setup.closes_at,
        expires_at=setup.closes_at,
        idle_days=setup.idle_days,
    )
    if game.house:
        game.seat_rolls = [0] * len(setup.seats)
    else:
        game.first_captures = [None] * len(setup.seats)
    colours = colours_for(setup.rules, len(setup.seats))
    seats = [Seat(game=game, index=index, colour=colour) for index, colour in enumerate(colours)]
    for seat, player in zip(seats, setup.seats, strict=True):
        if isinstance(player, Computer):
            seat.computer, seat.level = True, player.level
            seat.level_version = player.version or current_version(player.level)
        else:
            seat.user, seat.name = player.user, player.name
    awaits_rolls = game.has_clock and not setup.counts_at_once
    game.missed_turns = [None if awaits_rolls and seat.has_person else 0 for seat in seats]
    if setup.first_die and seats[state.turn].has_person and choices(state, setup.first_die):
        game.die = setup.first_die
    return LoadedGame(game, seats, game.state)


def _description(loaded: LoadedGame) -> object:
    seats = [(seat.user_id, seat.name, seat.level) for seat in loaded.seats]
    return loaded.game.origin_key, loaded.game.version, loaded.state, loaded.game.die, seats
