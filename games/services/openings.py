"""A game as it is before its first roll, in memory."""

import secrets

from games.colours import colours_for
from games.computers.levels import current_version
from games.engine import dice
from games.engine.house import to_stored
from games.engine.state import opening, to_text
from games.engine.turns import choices
from games.models import DiceSequence, Game, Seat, TakeBack
from games.services import auto_roll
from games.services.loading import LoadedGame
from games.services.setups import Computer, Setup


def seed_for(setup: Setup) -> bytes:
    """A random seed among those that give the first die. The record then verifies like any other.

    A slow game gets one with which it cannot play itself to its end as it starts.
    """
    while True:
        seed = secrets.token_bytes(dice.SEED_BYTES)
        if gives_first_die(seed, setup) and not (setup.turn_hours and _ends_by_itself(seed, setup)):
            return seed


def gives_first_die(seed: bytes, setup: Setup) -> bool:
    seat = setup.start.turn if setup.start else 0
    return setup.first_die in (None, dice.next_die(setup.rules, seed, seat, rolls=0, seat_rolls=0))


def _ends_by_itself(seed: bytes, setup: Setup) -> bool:
    trial = unsaved(setup)
    trial.game.dice = DiceSequence(seed=seed.hex())
    auto_roll.roll_ahead(trial)
    return bool(trial.game.ending)


def unsaved(setup: Setup) -> LoadedGame:
    """It has no dice yet."""
    state = setup.start or opening(setup.rules, len(setup.seats), setup.tokens)
    game = Game(
        origin_key=setup.origin.key,
        **to_stored(setup.rules, setup.tokens),
        position=to_text(state),
        start=to_text(state) if setup.start else "",
        take_back=TakeBack.NEVER if setup.turn_hours else setup.take_back,
        turn_seconds=setup.turn_seconds,
        turn_hours=setup.turn_hours,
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
