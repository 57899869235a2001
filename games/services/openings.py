"""A game as it is before its first roll, in memory."""

import secrets
from dataclasses import replace

from games.colours import colours_for
from games.computers.levels import current_version
from games.engine import dice
from games.engine.house import to_stored
from games.engine.state import State, opening, to_text
from games.engine.turns import moves, with_die
from games.models import DiceSequence, Game, Seat, TakeBack
from games.services import auto_roll, changes
from games.services.loading import LoadedGame
from games.services.setups import Computer, Setup


def seed_for(setup: Setup) -> bytes:
    """A random seed among those that give the first roll. The record then verifies like any other.

    A slow game gets one with which it cannot play itself to its end as it starts.
    """
    while True:
        seed = secrets.token_bytes(dice.SEED_BYTES)
        if gives_first_roll(seed, setup) and not (setup.turn_hours and _ends_by_itself(seed, setup)):
            return seed


def gives_first_roll(seed: bytes, setup: Setup) -> bool:
    first = _first_position(setup)
    if first.roll is None or setup.starts_between_dice:
        return True
    return first.roll.dice == dice.next_roll(setup.rules, seed, first.turn, steps=0, seat_steps=0)


def _first_position(setup: Setup) -> State:
    """With its roll, if that was chosen."""
    state = setup.start or opening(setup.rules, len(setup.seats), setup.tokens)
    return with_die(state, setup.first_die) if setup.first_die else state


def _ends_by_itself(seed: bytes, setup: Setup) -> bool:
    trial = unsaved(setup)
    trial.game.dice = DiceSequence(seed=seed.hex())
    auto_roll.roll_ahead(trial)
    return bool(trial.game.ending)


def unsaved(setup: Setup) -> LoadedGame:
    """It has no dice yet."""
    first = _first_position(setup)
    state = first if setup.starts_between_dice else first.with_roll(None)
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
    loaded = LoadedGame(game, seats, game.state)
    if state.roll or (seats[state.turn].has_person and moves(first)):
        changes.set_position(loaded, replace(first, rules=loaded.state.rules))
        game.position = to_text(loaded.state)
    return loaded
